"""Holds the scripts and stylesheets to iOS 12.2 and Chromium 69, by reading them."""

import re

import esprima
import pytest

from tests.shared_data import ROOT

STATIC = ROOT / "static"
# replaceChildren is not here because page.js supplies it. wakeLock is asked for before it is used.
TOO_NEW_IN_SCRIPTS = [
    r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with|replaceAll|matchAll)\(",
    r"\.(fromEntries|hasOwn|groupBy|allSettled|any|withResolvers|randomUUID)\(",
    r"\.(requestSubmit|showModal|showPicker|checkVisibility|submitter|clipboard)\b",
    r"\b(globalThis|structuredClone|queueMicrotask|ResizeObserver|BroadcastChannel|WeakRef)\b",
    r"\bAbortSignal\.|\bIntl\.(ListFormat|RelativeTimeFormat|PluralRules|Segmenter)",
    r"\(\?<[=!]",  # a lookbehind
    r":(is|where|has)\(",
]
# What is lost with these is needed for reading. :has() and the like may only add polish.
TOO_NEW_IN_STYLES = [
    r":(is|where)\(|@(layer|container)\b|&",
    r"[{;]\s*(inset|aspect-ratio|(margin|padding|inset)-(block|inline)[\w-]*):",
    r"\d[dsl]v[hw]\b|\b(color-mix|oklch|light-dark)\(",
]


def found(patterns, text):
    return [match[0] for pattern in patterns for match in re.finditer(pattern, text)]


def too_new(script):
    """Syntax after ES2018 raises. Two things that the browsers know are hidden from esprima."""
    known = script.replace("catch {", "catch (error) {").replace(r"\p{", "p{")
    tokens = esprima.parseModule(known, tokens=True).tokens
    code = re.sub(r" ?([.(]) ?", r"\1", " ".join(token.value for token in tokens))
    return found(TOO_NEW_IN_SCRIPTS, code)


@pytest.mark.parametrize("path", sorted(STATIC.rglob("*.js")), ids=lambda path: path.name)
def test_a_script_uses_nothing_too_new(path):
    assert too_new(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("path", sorted(STATIC.rglob("*.css")), ids=lambda path: path.name)
def test_a_stylesheet_needs_nothing_too_new(path):
    assert found(TOO_NEW_IN_STYLES, path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("script", ["a?.b", "a ?? b", "a ||= b", "class A { b = 1 }", "1_000"])
def test_new_syntax_is_noticed(script):
    with pytest.raises(esprima.Error):
        too_new(script)


@pytest.mark.parametrize("script", ["a.at(-1)", "event.submitter", "a.matches(':is(b)')"])
def test_a_new_method_is_noticed(script):
    assert too_new(script)
