"""Template tags, available in every template."""

import datetime as dt
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

import segno
from django import template
from django.conf import settings
from django.core.paginator import Page, Paginator
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from league import colours
from league.archives.services import backups
from league.core.queries.visibility import is_public
from league.guest_nights.queries import Unkept, unkept
from league.http import links, tabs
from league.http.access import member_of
from league.http.actors import PAGE_KEY, page_key
from league.http.forms.widget_markup import choice_inputs, select_options
from league.http.guests import kept_keys
from league.http.request import UpcardRequest
from league.limits import MAX_ROUNDS
from league.mail import services as mail
from league.models import Club, Event, Season
from league.models.names import with_names
from league.play.events.queries.rule_sheets import money_sections
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.match_sheet import MatchSheet
from league.play.rounds.queries.stages import short_name, tournament_name
from league.play.standings.queries.tables import StandingsTable, TableRow
from league.publishing import game_markup, line_charts
from league.publishing.calendars import subscription
from league.publishing.card_markup import card_rows
from league.publishing.player_markup import placing_items
from league.publishing.table_markup import standings_rows, table_layout, tie_breaks
from league.server.views import desktop
from scoring import paper, wording
from scoring.standings.prizes import PrizeRules
from scoring.wording import money

ITEMS_ON_A_PAGE = 40

register = template.Library()
register.simple_tag(links.link, name="link")
register.simple_tag(links.is_hosted)
register.simple_tag(links.phones_can_join)
register.simple_tag(mail.is_on, name="sends_mail")
register.simple_tag(backups.disk_warning)
register.simple_tag(choice_inputs)
register.simple_tag(select_options)
register.simple_tag(card_rows)
register.simple_tag(placing_items)
register.simple_tag(standings_rows)
register.simple_tag(subscription)
register.simple_tag(table_layout)
register.simple_tag(game_markup.chart)
register.simple_tag(game_markup.hand_rows)
register.filter(line_charts.running_score)
register.filter(tie_breaks)
register.filter(desktop.can_stop)
register.filter(desktop.offers_demo)
register.filter("money", money)
register.filter("with_names", with_names)
register.filter("listed", wording.listed)
register.filter("dashed", paper.dashed)
register.filter("counted", wording.counted)
register.filter(short_name)
register.filter(tournament_name)
register.filter("is_public", is_public)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, subject: Any, *rest: Any) -> SafeString:
    """Render a link in a public page's row of tabs, marked when it is the page shown."""
    address = links.link(name, subject, *rest)
    here = context["request"].path == address or context.get("tab") == name
    current = mark_safe(' aria-current="page"') if here else ""
    return format_html('<a href="{}"{}>{}</a>', address, current, label)


@register.simple_tag(takes_context=True)
def organisers_tabs(context: template.Context, subject: Any) -> tabs.Rows:
    request = context["request"]
    return tabs.rows_of(subject, member_of(request), request.resolver_match.url_name)


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """Render a form's hidden keys, in place of `csrf_token`.

    They also make the form safe to repeat, and to send when old.
    """
    field = '<input type="hidden" name="{}" value="{}">'
    keys = ("csrfmiddlewaretoken", context["csrf_token"]), (PAGE_KEY, page_key(context["request"]))
    return format_html_join("", field, keys)


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)


@register.simple_tag
def download(subject: Event | Season, name: str, kind: str) -> str:
    """Return the address of a table's download."""
    route = "download-event" if isinstance(subject, Event) else "download-season"
    return links.link(route, subject, name, kind)


@register.simple_tag
@lru_cache(maxsize=256)  # each takes as long as a hand, and a room has a hundred
def qr_code(address: str) -> SafeString:
    drawing = segno.make(address, error="m", micro=False).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None, title="QR code"
    )
    return mark_safe(drawing)


@register.filter
def by_division(table: StandingsTable) -> list[tuple[str, list[TableRow]]]:
    return [(name, list(rows)) for name, rows in groupby(table["rows"], itemgetter("division"))]


@register.simple_tag
def game_cards(sheets: list[GameSheet], page: str = "") -> SafeString:
    """Render a round's tables."""
    return _each_once("http/parts/game_card.html", sheets, page=page)


@register.simple_tag
def fixture_items(sheets: list[MatchSheet], page: str = "", dated: bool = False) -> SafeString:
    """Render a list item for each match."""
    return _each_once("parts/fixture_item.html", sheets, page=page, dated=dated)


def _each_once(name: str, sheets: Iterable[GameSheet | MatchSheet], **options: Any) -> SafeString:
    """Render a template for each sheet, and cache it on the sheet, which lasts until it changes."""
    parts, key = [], (name, *options.values())
    for sheet in sheets:
        rendered = vars(sheet).setdefault("rendered", {})
        if key not in rendered:
            rendered[key] = render_to_string(name, {"sheet": sheet, **options})
        parts.append(rendered[key])
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def club_in_view(context: template.Context) -> Any:
    subject = context.get("event") or context.get("season")
    return subject.club if subject else context.get("club")


@register.simple_tag(takes_context=True)
def page_of(context: template.Context, items: list[Any], name: str) -> "Page[Any]":
    """Return the part of a long list that the address asks for, with a parameter of that name."""
    return Paginator(items, ITEMS_ON_A_PAGE).get_page(context["request"].GET.get(name))


@register.filter
def open_to(club: Club, request: UpcardRequest) -> bool:
    """Return whether the reader can fetch the club's files. One with only a link is no member."""
    if not club.is_private:
        return True
    return request.member is not None or request.path.startswith(club.get_absolute_url())


@register.simple_tag(takes_context=True)
def league_in_view(context: template.Context) -> Any:
    """Return the pub league's season that this page belongs to, if any."""
    event = context.get("event")
    season = (event.season if event.is_league else None) if event else context.get("season")
    return None if season is None or not season.is_pub_league else season


@register.filter
def owing(balance: int, currency: str) -> str:
    """Say what a balance means: “Gets”, “Owes” or “Square”."""
    if not balance:
        return "Square"
    return f"{'Gets' if balance > 0 else 'Owes'} {money(abs(balance), currency)}"


@register.filter
def masthead_colour(colour: str) -> str:
    return colours.palette(colour).light["baize"]


@register.filter
def dialled(phone: str) -> str:
    """Strip a phone number down to what a `tel:` link takes."""
    return "".join(character for character in phone if character in "+0123456789")


@register.simple_tag(takes_context=True)
def outside_address(context: template.Context) -> str:
    return links.outside_address(context["request"])


@register.filter
def around(numbers: list[int], number: int) -> list[int]:
    """Return the round numbers nearest to one, as an import can have thousands."""
    return [other for other in numbers if abs(other - number) <= MAX_ROUNDS]


@register.filter
def share_of(part: int, whole: int) -> str:
    return f"{round(100 * part / whole)}%" if whole else "–"


@register.filter
def fee_sentence(event: Event) -> str:
    pot, _fines = money_sections(event, event.pot_holder.prizes or PrizeRules())
    return pot.sentences[0].text


@register.simple_tag(takes_context=True)
def unkept_on_this_device(context: template.Context) -> list[Unkept]:
    return unkept(kept_keys(context["request"]))


@register.filter
def last_day(night: Club) -> dt.date:
    """Return the date on which an unkept night expires, where it is played."""
    return timezone.localdate(night.expires_at, ZoneInfo(night.time_zone))
