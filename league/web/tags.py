"""Template tags, available in every template."""

from functools import lru_cache
from typing import Any

import segno
from django import template
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from league.limits import MAX_ROUNDS
from league.models.names import with_names
from league.queries.games import GameSheet
from league.queries.prizes import money
from league.queries.tables import StandingsTable, TableRow
from league.web import links
from league.web.access import may_open
from league.web.senders import PAGE_KEY, page_key
from scoring import paper, wording

register = template.Library()
register.simple_tag(links.link, name="link")
register.simple_tag(links.is_hosted)
register.filter("money", money)
register.filter("with_names", with_names)
register.filter("listed", wording.listed)
register.filter("dashed", paper.dashed)
register.filter("counted", wording.counted)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, subject: Any, *rest: Any) -> SafeString:
    """A link in a row of tabs, marked when it is the page shown, and left out if it is closed."""
    address, member = links.link(name, subject, *rest), vars(context["request"]).get("member")
    if member and not may_open(member, resolve(address).func):
        return SafeString("")
    here = context["request"].path == address or context.get("tab") == name
    current = mark_safe(' aria-current="page"') if here else ""
    return format_html('<a href="{}"{}>{}</a>', address, current, label)


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """In place of `csrf_token`. It also makes the form safe to repeat, and to send when old."""
    field = '<input type="hidden" name="{}" value="{}">'
    keys = ("csrfmiddlewaretoken", context["csrf_token"]), (PAGE_KEY, page_key(context["request"]))
    return format_html_join("", field, keys)


@register.simple_tag
def qr_code(address: str) -> SafeString:
    drawing = segno.make(address, error="m", micro=False).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None, title="QR code"
    )
    return mark_safe(drawing)


@register.simple_tag
def standings_rows(rows: list[TableRow], table: StandingsTable) -> SafeString:
    """Built here because a template loop over every cell is most of a large table's cost."""
    classes = tuple("" if column["essential"] else " class=extra" for column in table["columns"])
    return mark_safe(
        "".join(
            f'<tr><td class="rank">{row["rank"] if table["begun"] else ""}'
            f"{'=' * (row['level'] and table['begun'])}</td>"
            + _name_cell(row["name"], row["url"], row["note"])
            + _figure_cells(row["form"] if table["form"] else None, tuple(row["cells"]), classes)
            for row in rows
        )
    )


@lru_cache(maxsize=4096)
def _name_cell(name: str, url: str, note: str) -> str:
    shown = format_html('<a href="{}">{}</a>', url, name) if url else name
    noted = format_html("<small>{}</small>", note) if note else ""
    return format_html('<th scope="row" class="name">{}{}</th>', shown, noted)


@lru_cache(maxsize=4096)
def _figure_cells(form: str | None, cells: tuple[str, ...], classes: tuple[str, ...]) -> str:
    first = "" if form is None else format_html('<td class="extra form">{}</td>', form)
    rest = (f"<td{kind}>{escape(cell)}</td>" for kind, cell in zip(classes, cells, strict=True))
    return "".join([first, *rest, "</tr>"])


@register.simple_tag
def game_cards(sheets: list[GameSheet], page: str = "") -> SafeString:
    """A round's tables. Each card stays with its sheet, which is kept until its game changes."""
    cards = []
    for sheet in sheets:
        rendered = vars(sheet).setdefault("cards", {})
        if page not in rendered:
            rendered[page] = render_to_string(
                "parts/game_card.html", {"sheet": sheet, "page": page}
            )
        cards.append(rendered[page])
    return mark_safe("".join(cards))


@register.simple_tag(takes_context=True)
def club_in_view(context: template.Context) -> Any:
    subject = context.get("event") or context.get("season")
    return subject.club if subject else context.get("club")


@register.simple_tag(takes_context=True)
def league_in_view(context: template.Context) -> Any:
    """The league's season that this page belongs to, if any."""
    event = context.get("event")
    season = (event.season if event.league else None) if event else context.get("season")
    return None if season is None or season.nights else season


@register.filter
def dialled(phone: str) -> str:
    return "".join(character for character in phone if character in "+0123456789")


@register.simple_tag(takes_context=True)
def outside_address(context: template.Context) -> str:
    return links.outside_address(context["request"])


@register.filter
def around(numbers: list[int], number: int) -> list[int]:
    """An import can have thousands of rounds, of which a page offers the nearest."""
    return [other for other in numbers if abs(other - number) <= MAX_ROUNDS]


@register.filter
def share_of(part: int, whole: int) -> str:
    return f"{round(100 * part / whole)}%" if whole else "–"
