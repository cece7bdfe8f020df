"""A file's first few rows as they were understood, for a user to hold against the file."""

from collections.abc import Sequence

from league.readers.reading import Contents
from league.readers.records import CardRecord, GameRecord, ResultsFile
from scoring import Rules
from scoring.paper import dashed
from scoring.settlement import game_state
from scoring.standings.results import SAT_OUT
from scoring.table import Layout

ROWS_SHOWN = 5
_ROUNDS_SHOWN = 12
Fields = dict[str, object]


def first_rows(read: Contents, rules: Rules) -> list[list[str]]:
    """Under a row of headings. A column with nothing in it is left out."""
    rows = _rows(read, rules)
    shown = [key for key in rows[0] if any(row.get(key) not in (None, "") for row in rows)]
    cells = ([row.get(key) for key in shown] for row in rows)
    return [shown, *(["" if cell is None else str(cell) for cell in row] for row in cells)]


def _rows(read: Contents, rules: Rules) -> list[Fields]:
    results, top = read.results, slice(ROWS_SHOWN)
    if read.sign_ups:
        return [
            {"Name": s.name, "Partner": s.partner, "Contact": s.contact} for s in read.sign_ups[top]
        ]
    if read.teams:
        return [
            {"Team": team.name, "Division": team.division, "Venue": team.venue}
            | {"Captain": team.captain, "Phone": team.phone, "Players": ", ".join(team.players)}
            for team in read.teams[top]
        ]
    if results.matches:
        return [
            {"Date": m.date and f"{m.date.day} {m.date:%b %Y}", "Division": m.division}
            | {"Home": m.home, "Score": m.games and dashed(m.games), "Away": m.away}
            for m in results.matches[top]
        ]
    if results.cards:
        return [_card(card, results) for card in results.cards[top]]
    games = [_game(game, rules) for game in results.games[top]]
    return games or [{"Name": name} for name in read.players[top]]


def _game(game: GameRecord, rules: Rules) -> Fields:
    seats = sum(map(len, game.sides))
    layout = Layout(4 if seats == 2 else seats)
    state = game_state(rules, game.settlement, game.hands, layout=layout, start=game.start)
    first, *others = (" & ".join(side) for side in game.sides)
    return {
        "Round": game.round,
        "Division": game.division,
        "Side": first,
        "Score": dashed(state.score),
        "Against": ", ".join(others),
        "Hands": len(game.hands) or None,
    }


def _card(card: CardRecord, file: ResultsFile) -> Fields:
    headings: Sequence[str] = [night.heading for night in file.nights]
    headings = headings or [f"R{number}" for number in range(1, len(card.rounds) + 1)]
    against = card.against or [None] * len(card.rounds)
    rounds = {
        heading: "sat out" if own == SAT_OUT else own if theirs is None else f"{own}–{theirs}"
        for heading, own, theirs in zip(
            headings[:_ROUNDS_SHOWN], card.rounds, against, strict=False
        )
    }
    counts = {"Wins": card.wins, "Loners": card.loners or None}
    return {"Name": card.name, "Division": card.division, **rounds, **counts}
