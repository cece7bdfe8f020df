"""A field's choices as HTML.

Django renders a template for each choice, which was most of any page that lists the players.
"""

from collections.abc import Callable
from typing import Any

from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

Choice = dict[str, Any]
# As a widget's `optgroups` gives them: a heading, if there is one, its choices and its index.
Groups = list[tuple[str | None, list[Choice], int]]


def select_options(groups: Groups) -> SafeString:
    return _grouped(groups, _option, '<optgroup label="{}">{}</optgroup>')


def choice_inputs(groups: Groups) -> SafeString:
    """Render radio buttons or checkboxes, each within its label."""
    return _grouped(groups, _input, "<div><label>{}</label>{}</div>")


def _grouped(groups: Groups, render: Callable[[Choice], str], headed: str) -> SafeString:
    lines = []
    for heading, choices, _ in groups:
        html = mark_safe("\n".join(map(render, choices)))
        lines.append(format_html(headed, heading, html) if heading else html)
    return mark_safe("\n".join(lines))


def _option(choice: Choice) -> str:
    html = '<option value="{value}"{attributes}>{label}</option>'
    return format_html(
        html, value=choice["value"], attributes=flatatt(choice["attrs"]), label=choice["label"]
    )


def _input(choice: Choice) -> str:
    return format_html(
        '<div><label{}><input type="{}" name="{}" value="{}"{}> {}</label></div>',
        flatatt({"for": choice["attrs"].get("id")}),
        choice["type"],
        choice["name"],
        str(choice["value"]),
        flatatt(choice["attrs"]),
        choice["label"],
    )
