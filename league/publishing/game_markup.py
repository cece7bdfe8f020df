"""A game's hands, and line charts, as HTML. Template loops would be most of a saved site's cost."""

from html import escape
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from league.http.links import link
from league.play.games.queries.game_sheet import GameSheet
from league.publishing.line_charts import Picture
from scoring.paper import dashed


def hand_rows(sheet: GameSheet, correctable: bool = False) -> SafeString:
    """Render a table row for each hand."""
    rows = []
    for line in sheet.lines:
        cells = (
            f'<th scope="row">{line.number}</th> <td class="told">{escape(line.text)}</td> '
            f'<td class="score">{dashed(line.score) or "not counted"}</td>'
        )
        if correctable:
            address = link("correct-hand", sheet.event, sheet.game.pk, line.number)
            label = f"Correct hand {line.number}"
            cells += f' <td><a href="{address}" aria-label="{label}">Correct</a></td>'
        rows.append(f"<tr>{cells}</tr>")
    return mark_safe("\n".join(rows))


def chart(picture: Picture | None) -> SafeString:
    """Render a line chart, with its key and its figures."""
    if picture is None:
        return mark_safe("")
    key = _key(picture)
    return mark_safe(
        f'<figure class="picture"><figcaption>{escape(picture.title)}</figcaption>\n'
        f'<div class="drawn">{_drawing(picture, has_key=bool(key))}\n{key}</div>\n'
        '<details class="unprinted picker"><summary>The figures</summary>\n'
        f'<div class="wide" tabindex="0">{_figures(picture)}</div></details></figure>'
    )


def _drawing(picture: Picture, *, has_key: bool) -> str:
    drawing: dict[str, Any] = picture.drawing
    left, right, foot = drawing["left"], drawing["right"], drawing["foot"]
    shapes = []
    for y, value in drawing["down"]:
        shapes.append(f'<path class="rule" d="M{left - 20} {y}H{right + 20}" />')
        shapes.append(_text(left - 28, y + 5, "end", str(value)))
    shapes += [_text(x, foot - 20, "middle", step) for x, step in drawing["across"]]
    shapes.append(_text(drawing["middle"], foot, "middle", picture.step_name))
    if drawing["band"]:
        shapes.append(f'<polygon points="{drawing["band"]}" />')
    for number, line in reversed(list(enumerate(drawing["lines"]))):  # the first is on top
        style = f"line-{number}" if has_key else "only-line"
        shapes.append(_line(style, line["points"], line["marks"]))
    label = f"{escape(picture.title)}. The figures follow."
    return (
        f'<svg viewBox="{drawing["size"]}" role="img" aria-label="{label}">{" ".join(shapes)}</svg>'
    )


def _text(x: int, y: int, anchor: str, words: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def _line(style: str, points: str, marks: str) -> str:
    return f'<g class="{style}"><polyline points="{points}" /><path d="{marks}" /></g>'


def _key(picture: Picture) -> str:
    items = []
    for number, (name, mark, ending) in enumerate(picture.key):
        sample = _line(f"line-{number}", "2,7 26,7", f"M14,7{mark}")
        items.append(
            f'<li><svg viewBox="0 0 28 14" aria-hidden="true">{sample}</svg> '
            f"<span>{escape(name)}</span> <b>{ending}</b></li>"
        )
    return f'<ul class="key" aria-label="Key">{" ".join(items)}</ul>' if items else ""


def _figures(picture: Picture) -> str:
    corner = f'<th scope="col" class="name">{escape(picture.step_name)}</th>'
    steps = " ".join(f'<th scope="col">{escape(step)}</th>' for step in picture.steps)
    rows = "\n".join(
        f'<tr><th scope="row" class="name">{escape(name)}</th> '
        f"{' '.join(f'<td>{value}</td>' for value in values)}</tr>"
        for name, values in picture.figures
    )
    head = f"<thead><tr>{corner} {steps}</tr></thead>"
    return f'<table class="standings">{head}\n<tbody>{rows}</tbody></table>'
