"""Renders a saved site's pages, following links as a visitor would."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.html import escape

from league.core.errors import Conflict
from league.http.links import link
from league.http.live_pages import SiteRequest
from league.http.public_access import visit
from league.models import Event
from league.play.games.queries.game_sheet import GameSheet
from league.play.standings.queries.in_play import played_so_far

# Users' own text cannot match: its quotes are escaped.
_ADDRESS = re.compile(r'\b(href|src)="(/[^"#]*)')
# These stand for what differs between games' pages. Nothing that is typed can hold a null.
_GAME, _DETAILS = "\0game\0", "\0details\0"


class Crawl:
    """The pages at some addresses, and all that they lead to which starts with `within`."""

    def __init__(
        self, root: str, within: str, known: Collection[str], event: Event | None = None
    ) -> None:
        self.root, self.within, self.event = root, within, event
        self.seen = set(known)
        self.own: list[str] = []
        self.elsewhere: list[str] = []
        self._games: dict[str, GameSheet] | None = None
        self._game_page = ""

    def files(self, addresses: Collection[str]) -> Iterator[tuple[str, bytes]]:
        """Yield each file's path and content."""
        self.seen.update(addresses)
        self.own += addresses
        for address in self.own:
            path = path_of(address, self.root)
            if self.event and (sheet := self._game_at(self.event, address)):
                yield path, self._page_of_game(sheet, address).encode()
            elif path.endswith(".html"):
                yield path, self._made_relative(_fetch(address).decode(), address).encode()
            else:
                yield path, _fetch(address)

    def _made_relative(self, page: str, address: str) -> str:
        folder = path_of(address, self.root).rpartition("/")[0]

        def relative(found: re.Match[str]) -> str:
            if (linked := found[2]) not in self.seen:
                self.seen.add(linked)
                is_own = self.within and linked.startswith(self.within)
                (self.own if is_own else self.elsewhere).append(linked)
            return f'{found[1]}="{_relative(path_of(linked, self.root), folder)}'

        return _ADDRESS.sub(relative, page)

    def _game_at(self, event: Event, address: str) -> GameSheet | None:
        if self._games is None:
            sheets = (sheet for each in played_so_far(event).rounds for sheet in each.games)
            self._games = {link("public-game", event, sheet.game.pk): sheet for sheet in sheets}
        return self._games.get(address)

    def _page_of_game(self, sheet: GameSheet, address: str) -> str:
        """Render a game's page. They are most of a site, and share all that is around the game."""
        if not self._game_page:
            page = {"static_site": True, "event": self.event, "game": _GAME, "details": _DETAILS}
            html = render_to_string("publishing/game.html", page, _request(address))
            self._game_page = self._made_relative(html, address)
        details = render_to_string("publishing/parts/game.html", {"sheet": sheet})
        return self._game_page.replace(_GAME, escape(sheet.game)).replace(_DETAILS, details)


def path_of(address: str, root: str) -> str:
    path = address.removeprefix(root).lstrip("/")
    return f"{path}index.html" if address.endswith("/") else path


@lru_cache(maxsize=4096)
def _relative(path: str, folder: str) -> str:
    steps, here = path.split("/"), folder.split("/") if folder else []
    while here and here[0] == steps[0]:
        del here[0], steps[0]
    return "/".join([".."] * len(here) + steps)


def _request(address: str) -> SiteRequest:
    request = SiteRequest()
    request.path, request.META = address, {"HTTP_HOST": "localhost"}
    return request


def _fetch(address: str) -> bytes:
    if address.startswith(settings.STATIC_URL):
        return Path(str(finders.find(address.removeprefix(settings.STATIC_URL)))).read_bytes()
    try:
        return bytes(visit(_request(address), address).content)
    except Http404:
        raise Conflict("A page was removed while the site was being made. Try again.") from None
