"""Every table that can be downloaded imports again, into another club, as the same thing."""

from dataclasses import replace
from itertools import count

import pytest

from league.clubs.services import clubs
from league.core.services import job_runner
from league.http.links import link
from league.imports import services as imports
from league.models import Event, GameResult, Match
from league.night_seasons.services.nights import save_season
from league.play.games.services import own_cards
from league.play.games.services.results import end_game
from league.play.standings.queries.standings import current_standings
from league.play.standings.queries.tables import plain_rows
from league.play.standings.services import adjust
from league.pub_leagues.services.matches import award_match
from league.publishing.queries.downloads import event_tables, season_tables
from league.readers.kinds import FileKind
from scoring.standings import Credits
from scoring.standings.results import SAT_OUT
from scoring.standings.season import SeasonRules
from tests.nights import BY, night, settle, sheets
from tests.readers.samples import contents
from tests.seasons import fixture, result, season_of
from tests.world import routes

RECORD = ["total", "played", "won", "lost", "sat_out", "points_for", "loners_made"]
RECORD += ["games_for", "league_points"]
SCORES = [(10, 4), (7, 10), (10, 7)]


@pytest.fixture
def subjects(club):
    """A night with sit-outs, a tournament ranked by wins, cards, and a season of each kind."""
    names = ["Ann", "Bob", "Cat", "Dan", "Eve"]
    pairs = ["Fay & Gus", "Hal & Ivy", "Joe & Kim"]
    events = [
        night(club, names, rounds=3, drawn=3),
        night(club, pairs, format="round-robin", rounds=3, drawn=3, credits=Credits()),
    ]
    for event in events:
        for number, score in enumerate(SCORES, 1):
            settle(sheets(event, number)[0], score, loners=[0, 0, number % 2, 1])
        adjust(event.entrants.first(), -2, reason="Late: twice", by=BY)
    events.append(night(club, 4, rounds=2, drawn=2))
    settle(sheets(events[-1], 1)[0], (10, 2))
    game = sheets(events[-1], 2)[0].game
    end_game(game, GameResult.Kind.DOUBLE_FORFEIT, seen=game.revision, by=BY)
    events += [cards(club, [[10, SAT_OUT, 7], [4, 10, None]]), cards(club, [])]
    events.append(night(club, 4, format="own-cards", drawn=0))
    for number, entrant in enumerate(events[-1].entrants.all()):
        own_cards.enter_total(entrant, 20 + number, by=BY)
    league = season_of(club, ["Rose & Crown", "B", "C"], "EF")
    result("Rose & Crown", "B", 6, 3)
    result("E", "F", 4, 5)
    award_match(fixture("B", "C"), None, seen=None, by=BY)
    adjust(fixture("E", "F").away, -3, reason="An unregistered player", by=BY)
    wanted = {"rules": SeasonRules(), "published": True, "by": BY}
    winter = save_season(club, None, name="Winter", nights=[events[0].pk], **wanted)
    return [*events, league, Match.objects.first().event, winter]


def cards(club, by_round):
    """A night with these cards by round, and only totals on the rest."""
    event = night(club, 4, format="own-cards", drawn=0)
    entrants = list(event.entrants.all())
    for entrant, rounds in zip(entrants, by_round, strict=False):
        own_cards.enter_card(entrant, rounds, by=BY)
    for number, entrant in enumerate(entrants[len(by_round) :]):
        own_cards.enter_total(entrant, 15 + 2 * number, sat_out=number % 2, by=BY)
    adjust(entrants[0], 3, reason="Best hat", by=BY)
    return event


def downloads(subjects, club):
    """Yield the address of every table, and the ranked rows that it should come back as."""
    for name in {route.name for route in routes() if ".<slug:kind>" in route.pattern}:
        if name == "template":
            yield from ((link(name, club, kind, "csv"), None) for kind in FileKind)
            continue
        for subject in subjects:
            is_event = isinstance(subject, Event)
            tables = event_tables(subject) if is_event else season_tables(subject)
            if name == "hands-file":
                if is_event and not (subject.is_league or subject.seats_itself):
                    yield link(name, subject, "csv"), tables["standings"]()
                continue
            assert name in ("download-event", "download-season"), f"{name} needs a round trip."
            for table, rows in tables.items() if is_event == (name == "download-event") else ():
                ranked = tables["standings"]() if table in ("results", "cards") else rows()
                if ranked and rows():
                    yield link(name, subject, table, "csv"), ranked


@pytest.mark.rehearsal
def test_every_download_imports_again_as_the_same_thing(subjects, club, owner, organiser):
    numbers = count()
    for address, expected in downloads(subjects, club):
        other = clubs.create_club(f"Club {next(numbers)}", owner=owner)
        data = organiser.get(address).content
        upload = imports.start(other, "Copy.csv", data, imports.Choices(), by=BY)
        job_runner.run_due_jobs()
        upload.refresh_from_db()
        assert upload.report["problems"] == [], address
        if expected is None:
            assert f"/{upload.report['kind']}.csv" in address
            continue
        for kind in ("xlsx",) if "/hands." in address else ("xlsx", "json"):
            same = organiser.get(address.replace(".csv", f".{kind}")).content
            assert understood(same) == understood(data), (address, kind)
        imports.store(upload)
        job_runner.run_due_jobs()
        copy = [row for e in other.events.all() for row in plain_rows(current_standings(e))]
        # Results do not say how they were ranked, and a table does not say what was played.
        is_a_table = upload.report["kind"] == FileKind.STANDINGS
        kept = ["rank"] if is_a_table else RECORD
        if is_a_table and "total" in expected[0] and "Hal & Ivy" not in figures(expected, []):
            kept.append("total")  # except for the tournament, whose table goes by wins
        assert figures(copy, kept) == figures(expected, kept), address
    assert next(numbers) > len(FileKind) + 2 * len(subjects)


def figures(rows, kept):
    return {row["name"]: [row.get(key) for key in kept] for row in rows}


def understood(data):
    """What a file holds, without the warnings, which quote its headings as they are written."""
    return replace(contents(data).results, warnings=())
