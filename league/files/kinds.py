"""The kinds of file, and the fields that a user can give their columns."""

from collections.abc import Mapping

from league.files.cards import SCORECARDS
from league.files.games import GAMES
from league.files.hands import HANDS, SEAT_FIELDS
from league.files.headings import Kind
from league.files.matches import FIXTURES, MATCHES
from league.files.rosters import ROSTER
from league.files.teams import TEAMS
from scoring.settings import Choice


class FileKind(Choice):
    ROSTER = "roster", "A list of players"
    TEAMS = "teams", "Teams, with their pubs and players"
    FIXTURES = "fixtures", "A fixture list"
    GAMES = "games", "Results, a row for each game"
    MATCHES = "matches", "League results, a row for each match"
    HANDS = "hands", "Results, a row for each hand"
    SCORECARDS = "scorecards", "Scorecards, a row for each player and round"
    TYPED = "typed", "League results, typed as a newspaper prints them"


TABLES: Mapping[FileKind, Kind] = {
    FileKind.ROSTER: ROSTER,
    FileKind.TEAMS: TEAMS,
    FileKind.FIXTURES: FIXTURES,
    FileKind.GAMES: GAMES,
    FileKind.MATCHES: MATCHES,
    FileKind.HANDS: HANDS,
    FileKind.SCORECARDS: SCORECARDS,
}

NEEDS: Mapping[FileKind, str] = {
    FileKind.ROSTER: "A list of players needs the column Name, or First name and Last name.",
    FileKind.TEAMS: "A list of teams needs the column Team.",
    FileKind.FIXTURES: "A fixture list needs the columns Date, Home and Away.",
    FileKind.GAMES: "Games need the columns Side A, Side B, Points A and Points B.",
    FileKind.MATCHES: "Matches need the columns Home, Home games, Away and Away games.",
    FileKind.HANDS: "Hands need the columns Side A, Side B, Hand, and Outcome or the points.",
    FileKind.SCORECARDS: "Scorecards need the columns Name, Partner, Opponent 1, Opponent 2, "
    "Round, and Total or Hand 1, Hand 2 and so on.",
}

_SEATS = {seat: f"Side {seat[0].upper()} player {seat[1]}" for side in SEAT_FIELDS for seat in side}
_POINTS = {"points a": "Points A", "points b": "Points B"}


def fields_of(kind: FileKind, *, most: int = 12) -> Mapping[str, str]:
    """What a column of this kind can be: each field's key, and its usual heading.

    Numbered fields, which are a team's players and a card's hands, go up to `most`.
    """
    numbers = range(1, most + 1)
    match kind:
        case FileKind.ROSTER:
            return _plain("name", "first name", "last name")
        case FileKind.TEAMS:
            own = _plain("team", "division", "venue", "capacity", "captain", "phone", "players")
            return own | _plain(*(f"player {n}" for n in numbers))
        case FileKind.FIXTURES:
            return _plain("date", "division", "home", "away")
        case FileKind.GAMES:
            players = {seat: _SEATS[seat] for seat in ("a1", "a2", "b1", "b2")}
            sides = {"side a": "Side A", "side b": "Side B"}
            return _plain("division", "round") | sides | players | _POINTS | _plain("score")
        case FileKind.MATCHES:
            return _plain("date", "division", "home", "home games", "away", "away games", "score")
        case FileKind.HANDS:
            return _hand_fields()
        case FileKind.SCORECARDS:
            card = _plain(
                "division", "round", "name", "partner", "opponent 1", "opponent 2", "total"
            )
            for n in numbers:
                card |= {f"hand {n}": f"Hand {n}", f"call {n}": f"Called {n}"}
            return card
        case FileKind.TYPED:
            return {}


def _hand_fields() -> dict[str, str]:
    return {
        **_plain("division", "round", "table", "game"),
        **_SEATS,
        **_plain("hand", "outcome", "caller", "alone", "also alone", "bid", "tricks"),
        "offender": "Reneged",
        **_POINTS,
        "points c": "Points C",
        **{f"loners {seat}": f"Loners {seat.upper()}" for seat in _SEATS},
        "winner": "Awarded to",
        "dealer": "First dealer",
        "reason": "Reason",
    }


def _plain(*fields: str) -> dict[str, str]:
    return {field: field.capitalize() for field in fields}
