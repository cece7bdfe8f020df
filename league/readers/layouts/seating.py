"""Who sat with whom in a round. Four cards describe each table, so they can correct each other."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from league.readers.layouts.cards import Card
from league.readers.report import Report, quoted
from scoring.wording import listed

Lineup = frozenset[frozenset[str]]
_MOST_SUSPECTS = 12  # three cards name each player: the limit only keeps a senseless file quick


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    card: Card | None


Sides = tuple[tuple[Seat, ...], ...]


class Roll:
    """The names on all of a sheet's cards."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._players = {card.name for card in cards}
        self._uses = Counter(name for card in cards for name in card.names)

    def is_slip_for(self, written: str, name: str) -> bool:
        """Of two spellings, the right one is the fuller, or else the one that more cards use."""
        likelier = name.startswith(written) or self._uses[name] >= self._uses[written]
        return written not in self._players and likelier and _resembles(written, name)


def seat_round(cards: Mapping[str, Card], roll: Roll, report: Report) -> list[Sides]:
    """The tables of one round, from its cards by name."""
    named_by: defaultdict[str, list[str]] = defaultdict(list)
    for card in cards.values():
        for name in card.names[1:]:
            named_by[name].append(card.name)
    claims = {owner: _corrected(card, named_by, roll) for owner, card in cards.items()}
    votes = Counter(_lineup(names) for names in claims.values() if len(set(names) - {""}) == 4)

    def support(lineup: Lineup) -> tuple[int, int]:
        return votes[lineup], sum(name in cards for side in lineup for name in side)

    waiting = dict(cards)
    seated: set[str] = set()
    tables = []
    for names in sorted(claims.values(), key=lambda names: support(_lineup(names)), reverse=True):
        lineup = _lineup(names)
        if lineup not in votes or names[0] not in waiting or not seated.isdisjoint(names):
            continue
        seats = [
            Seat(n, waiting.pop(n, None) or _misnamed(n, names, named_by, waiting)) for n in names
        ]
        seated.update(names)
        at_table = [seat.card for seat in seats if seat.card]
        rivals = {_lineup(claims[card.name]) for card in at_table} - {lineup}
        if any(support(rival) >= support(lineup) for rival in rivals):
            report.problem(
                f"The cards of {listed(names)} disagree about who played whom.",
                *(card.row for card in at_table),
            )
        else:
            sides = _in_sheet_order((tuple(seats[:2]), tuple(seats[2:])))
            _report_corrections(sides, report)
            tables.append(sides)
    for card in waiting.values():
        report.problem(
            f"{card.name}’s card for round {card.round} fits no table. "
            "Check its four names against the other cards.",
            card.row,
        )
    return tables


def _lineup(names: Sequence[str]) -> Lineup:
    return frozenset({frozenset(names[:2]), frozenset(names[2:])})


def _resembles(written: str, name: str) -> bool:
    """Whether `written` could be a short form of `name`, or a slip in typing it."""
    written, name = written.casefold().rstrip("."), name.casefold()
    return bool(written) and (name.startswith(written) or OSA.distance(written, name) <= 2)


def _corrected(card: Card, named_by: Mapping[str, list[str]], roll: Roll) -> tuple[str, ...]:
    """A card's four names. One that is nobody's becomes the one tablemate whom it resembles."""
    witnesses = (owner for name in card.names for owner in named_by.get(name, ())[:_MOST_SUSPECTS])
    suspects = set(witnesses) - set(card.names)

    def corrected(name: str) -> str:
        alike = [suspect for suspect in suspects if roll.is_slip_for(name, suspect)]
        return alike[0] if len(alike) == 1 else name

    return tuple(map(corrected, card.names))


def _misnamed(
    name: str, table: Sequence[str], named_by: Mapping[str, list[str]], waiting: dict[str, Card]
) -> Card | None:
    """Take the card that names the rest of this table, and has a slip in its own name."""
    others = set(table) - {name}
    for owner in named_by.get(min(others), ())[:_MOST_SUSPECTS]:
        if owner in waiting and set(waiting[owner].names[1:]) == others and _resembles(owner, name):
            return waiting.pop(owner)
    return None


def _in_sheet_order(sides: Sides) -> Sides:
    def place(seat: Seat) -> float:
        return seat.card.row if seat.card else float("inf")

    ordered = (tuple(sorted(side, key=place)) for side in sides)
    return tuple(sorted(ordered, key=lambda side: place(side[0])))


def _report_corrections(sides: Sides, report: Report) -> None:
    for ours, theirs in (sides, sides[::-1]):
        for seat, partner in (ours, ours[::-1]):
            if (card := seat.card) is None:
                continue
            opponents = [opponent.name for opponent in theirs]
            slips = [
                (written, meant)
                for written, meant in [
                    (card.name, seat.name),
                    (card.partner, partner.name),
                    *_matched(card.opponents, opponents),
                ]
                if written != meant
            ]
            for written, meant in slips:
                what = quoted(written) if written else "An empty name"
                report.warn(f"{what} is read as {meant}, going by the other cards.", card.row)


def _matched(written: Sequence[str], meant: Sequence[str]) -> list[tuple[str, str]]:
    """Opponents come in either order: pair each with the one that it is most like."""
    pairings = (list(zip(written, order, strict=True)) for order in (meant, meant[::-1]))
    return max(pairings, key=lambda pairs: sum((a == b) + _resembles(a, b) for a, b in pairs))
