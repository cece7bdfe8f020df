"""The kinds of file, and the fields that a user can give their columns."""

from collections.abc import Mapping

from league.readers.headings import Kind
from league.readers.layouts.cards import SCORECARDS
from league.readers.layouts.games import GAMES
from league.readers.layouts.grid_headings import NIGHTS, ROUNDS
from league.readers.layouts.hands import HANDS, POINTS_FIELDS
from league.readers.layouts.matches import FIXTURES, MATCHES
from league.readers.layouts.rosters import ROSTER
from league.readers.layouts.seats import SEAT_FIELDS
from league.readers.layouts.sign_ups import SIGN_UPS
from league.readers.layouts.standings import STANDINGS
from league.readers.layouts.teams import TEAMS
from scoring.settings import Choice


class FileKind(Choice):
    ROSTER = "roster", "A list of players"
    TEAMS = "teams", "Teams, with their pubs and players"
    FIXTURES = "fixtures", "A fixture list"
    GAMES = "games", "Results, a row for each game"
    MATCHES = "matches", "League results, a row for each match"
    HANDS = "hands", "Results, a row for each hand"
    SCORECARDS = "scorecards", "Scorecards, a row for each player and round"
    ROUNDS = "rounds", "A night’s scores, a row for each player and a column for each round"
    NIGHTS = "nights", "A season’s scores, a row for each player and a column for each night"
    STANDINGS = "standings", "A finished table, with a total for each player or team"
    TYPED = "typed", "League results, typed as a newspaper prints them"
    CROSS_TABLE = "cross-table", "League results in a cross table"
    SIGN_UPS = "sign-ups", "Sign-ups, as a form exports them"


TABLES: Mapping[FileKind, Kind] = {
    FileKind.ROSTER: ROSTER,
    FileKind.TEAMS: TEAMS,
    FileKind.FIXTURES: FIXTURES,
    FileKind.GAMES: GAMES,
    FileKind.MATCHES: MATCHES,
    FileKind.HANDS: HANDS,
    FileKind.SCORECARDS: SCORECARDS,
    FileKind.ROUNDS: ROUNDS,
    FileKind.NIGHTS: NIGHTS,
    FileKind.STANDINGS: STANDINGS,
    FileKind.SIGN_UPS: SIGN_UPS,
}
OF_GAMES = (
    FileKind.STANDINGS,
    FileKind.NIGHTS,
    FileKind.ROUNDS,
    FileKind.SCORECARDS,
    FileKind.HANDS,
    FileKind.GAMES,
)
OF_MATCHES = (FileKind.MATCHES, FileKind.CROSS_TABLE, FileKind.TYPED)
OF_PEOPLE = (FileKind.ROSTER, FileKind.SIGN_UPS)

NEEDS: Mapping[FileKind, str] = {
    FileKind.ROSTER: "A list of players needs the column Name, or First name and Last name.",
    FileKind.TEAMS: "A list of teams needs the column Team.",
    FileKind.FIXTURES: "A fixture list needs the columns Date, Home and Away.",
    FileKind.GAMES: "Games need the columns Side A, Side B, Points A and Points B.",
    FileKind.MATCHES: "Matches need the columns Home, Home games, Away and Away games.",
    FileKind.HANDS: "Hands need the columns Side A, Side B, Hand, and Outcome or the points.",
    FileKind.SCORECARDS: "Scorecards need the columns Name, Partner, Opponent 1, Opponent 2, "
    "Round, and Total or Hand 1, Hand 2 and so on.",
    FileKind.ROUNDS: "A night’s scores need the columns Name, Round 1, Round 2 and so on.",
    FileKind.NIGHTS: "A season’s scores need the column Name, and one headed by each night’s date.",
    FileKind.STANDINGS: "A finished table needs the columns Name and Total.",
    FileKind.SIGN_UPS: "Sign-ups need the column Name, or First name and Last name.",
}

_SEATS = {seat: f"Side {seat[0].upper()} player {seat[1]}" for side in SEAT_FIELDS for seat in side}
_HEADINGS = {
    **_SEATS,
    **{
        f"{word} {side}": f"{word.capitalize()} {side.upper()}"
        for word in ("side", "points")
        for side in "abc"
    },
    **{f"loners {seat}": f"Loners {seat.upper()}" for seat in _SEATS},
    "offender": "Reneged",
    "winner": "Awarded to",
    "dealer": "First dealer",
}
_FIELDS = {
    FileKind.ROSTER: ("name", "first name", "last name", "coming"),
    FileKind.SIGN_UPS: ("name", "first name", "last name", "partner", "email", "phone", "coming"),
    FileKind.TEAMS: (
        "team",
        "division",
        "venue",
        "capacity",
        "captain",
        "phone",
        "email",
        "players",
    ),
    FileKind.FIXTURES: ("date", "division", "home", "away"),
    FileKind.MATCHES: ("date", "division", "home", "home games", "away", "away games", "score"),
    FileKind.GAMES: (
        *("date", "division", "round", "side a", "side b", "a1", "a2", "b1", "b2"),
        *("points a", "points b", "score", "loners a1", "loners a2", "loners b1", "loners b2"),
    ),
    FileKind.HANDS: (
        *("date", "division", "round", "table", "game", *_SEATS, "side size"),
        *("hand", "outcome", "caller", "alone", "also alone", "bid", "tricks", "offender"),
        *(*POINTS_FIELDS, *(f"loners {seat}" for seat in _SEATS), "winner", "dealer", "reason"),
    ),
    FileKind.SCORECARDS: (
        *("date", "division", "round", "name", "partner", "opponent 1", "opponent 2", "total"),
    ),
    FileKind.ROUNDS: ("date", "division", "name", "pair", "total", "wins", "loners"),
    FileKind.STANDINGS: ("rank", "division", "name", "team", "total", "loners"),
    FileKind.NIGHTS: ("division", "name", "pair", "total"),
}
_NUMBERED = {
    FileKind.TEAMS: ("player",),
    FileKind.SCORECARDS: ("hand", "call"),
    FileKind.ROUNDS: ("round", "against"),
    FileKind.NIGHTS: ("night",),
}


def fields_of(kind: FileKind, *, most: int = 12) -> Mapping[str, str]:
    """What a column of this kind can be: each field's key, and its usual heading.

    Numbered fields, which are a team's players and a card's hands or rounds, go up to `most`.
    """
    numbered = (f"{word} {n}" for n in range(1, most + 1) for word in _NUMBERED.get(kind, ()))
    fields = [*_FIELDS.get(kind, ()), *numbered]
    return {
        field: _HEADINGS.get(field, field.replace("call ", "called ").capitalize())
        for field in fields
    }
