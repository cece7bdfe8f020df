"""From any colour to the tokens of `static/upcard.css`, with WCAG AA contrast kept.

Each token keeps the colour's hue, and is made only as much lighter or darker as its text needs.
"""

import colorsys
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

USUAL = "#14533a"
PATTERN = r"\A#[0-9a-f]{6}\Z"
# Bounds on relative luminance, from which contrast follows.
_UNDER_WHITE = 0.18  # 4.5:1
_UNDER_GOLD = 0.04  # 7:1, for the room's screen
_LIGHT_TINT, _ON_LIGHT_TINT = 0.85, 0.11
_DARK_TINT, _ON_DARK_TINT = 0.03, 0.45
_NEARLY_BLACK = 0.012
_LIGHTNESSES = range(511)


class Palette(NamedTuple):
    """For each scheme, the colours by their tokens' names."""

    light: dict[str, str]
    dark: dict[str, str]


def palette(colour: str) -> Palette:
    felt = _no_lighter(colour, _UNDER_GOLD)
    light = {
        "baize": _no_lighter(colour, _UNDER_WHITE),
        "felt": felt,
        "accent": _no_lighter(colour, _ON_LIGHT_TINT),
        "on-accent": "#ffffff",
        "tint": _shade(colour, _LIGHT_TINT, lighter=True, most_chroma=0.07),
    }
    bright_enough = _luminance(colour) >= _ON_DARK_TINT
    dark = {
        "baize": felt,
        "felt": felt,
        "accent": colour if bright_enough else _shade(colour, _ON_DARK_TINT, lighter=True),
        "on-accent": _shade(colour, _NEARLY_BLACK, lighter=False, most_chroma=0.08),
        "tint": _shade(colour, _DARK_TINT, lighter=False, most_chroma=0.1),
    }
    return Palette(light, dark)


@lru_cache(maxsize=256)  # each of a club's pages names it by its digest
def stylesheet(colour: str) -> str:
    light, dark = (
        "".join(f"--{token}:{value};" for token, value in scheme.items())
        for scheme in palette(colour)
    )
    return f":root{{{light}}}\n@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}\n"


def _no_lighter(colour: str, bound: float) -> str:
    return colour if _luminance(colour) <= bound else _shade(colour, bound, lighter=False)


def _shade(colour: str, bound: float, *, lighter: bool, most_chroma: float = 1) -> str:
    """The shade that is nearest to this luminance, on the `lighter` side of it or the darker."""
    channels = _channels(colour)
    hue = colorsys.rgb_to_hls(*channels)[0]
    # By chroma and not by saturation, or an off-white would darken to a vivid colour.
    chroma = min(max(channels) - min(channels), most_chroma)

    def at(step: int) -> str:
        lightness = step / _LIGHTNESSES[-1]
        room = 1 - abs(2 * lightness - 1)
        shade = colorsys.hls_to_rgb(hue, lightness, chroma / room if room > chroma else 1)
        return "#" + bytes(round(255 * channel) for channel in shade).hex()

    find = bisect_left if lighter else bisect_right
    step = find(_LIGHTNESSES, bound, key=lambda step: _luminance(at(step)))
    return at(step if lighter else step - 1)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _luminance(colour: str) -> float:
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
