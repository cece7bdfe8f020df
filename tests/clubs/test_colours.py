"""Whatever a club picks, its pages can be read. The ratios are WCAG 2.2's."""

import colorsys
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from league.colours import palette, stylesheet
from tests.shared_data import ROOT

WHITE, GOLD = "#ffffff", "#ffd873"
any_colour = st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}")


def schemes(css):
    """The light scheme's tokens, and those that the dark one changes."""
    light, dark = re.findall(r":root\s*{([^}]*)}", css)[:2]
    return [dict(re.findall(r"--([\w-]+):\s*(#\w{6})\b", block)) for block in (light, dark)]


USUAL = schemes((ROOT / "static" / "upcard.css").read_text(encoding="utf-8"))


def channels(colour):
    return [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]


def contrast(*pair):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(luminance(channels(colour)) for colour in pair)
    return (lighter + 0.05) / (darker + 0.05)


@settings(max_examples=300)
@given(any_colour)
@example("#000000")
@example("#ffffff")
@example("#ffff00")
@example("#0000ff")
@example("#777777")  # just too light for white text
def test_any_colour_keeps_its_contrast_in_both_schemes(colour):
    for usual, own in zip(USUAL, schemes(stylesheet(colour)), strict=True):
        tokens = usual | own
        for surface in ("page", "card", "tint"):
            for text in ("accent", "ink", "faint", "red", "gold"):
                assert contrast(tokens[text], tokens[surface]) >= 4.5, (text, surface)
        for text, surface in [
            *(("on-accent", "accent"), ("on-accent", "red")),
            *(("accent", "red-tint"), ("accent", "gold-tint")),
        ]:
            assert contrast(tokens[text], tokens[surface]) >= 4.5, (text, surface)
        assert contrast(tokens["edge"], tokens["tint"]) >= 3
        assert contrast(WHITE, own["baize"]) >= 4.5
        assert min(contrast(text, own["felt"]) for text in (WHITE, GOLD)) >= 7


@given(any_colour)
def test_the_rooms_screen_has_the_dark_schemes_baize_in_both(colour):
    light, dark = palette(colour)
    assert light["felt"] == dark["felt"] == dark["baize"]


def test_a_colour_that_reads_well_is_used_as_it_is():
    claret, sky = "#7a1f2b", "#95cfee"
    assert palette(claret).light["baize"] == palette(claret).light["accent"] == claret
    assert palette(sky).dark["accent"] == sky


def test_one_that_does_not_keeps_its_hue_and_a_grey_stays_grey():
    for scheme in palette("#ff8800"):
        for token in ("baize", "accent", "tint"):
            assert abs(colorsys.rgb_to_hls(*channels(scheme[token]))[0] * 360 - 32) < 4
    for shade in (shade for scheme in palette("#fffefe") for shade in scheme.values()):
        assert max(channels(shade)) - min(channels(shade)) < 0.01
