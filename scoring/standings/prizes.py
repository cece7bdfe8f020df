"""From a night's standings and its takings to a prize list. Money is in whole hundredths."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic

from scoring.errors import ScoringError
from scoring.settings import Settings, setting
from scoring.standings.ranking import Row
from scoring.standings.results import E, Result, Verdict
from scoring.wording import counted, listed

MAX_AMOUNT = 100_000
# Each place's percentage, by the number of places that are paid.
SPLITS: tuple[tuple[int, ...], ...] = (
    (),
    (100,),
    (60, 40),
    (50, 30, 20),
    (40, 30, 20, 10),
    (35, 25, 20, 12, 8),
    (32, 22, 16, 13, 10, 7),
    (30, 20, 15, 12, 10, 8, 5),
    (28, 20, 14, 11, 9, 7, 6, 5),
    (27, 19, 14, 11, 9, 7, 6, 4, 3),
    (26, 18, 13, 11, 9, 7, 6, 5, 3, 2),
)
_PLACES = (
    "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth",
)  # fmt: skip
_SIDE_HINT = "Taken from the pot first. Leave empty for no such prize; 0 gives only a mention."


@dataclass(frozen=True, kw_only=True)
class PrizeRules(Settings):
    fee: int = setting(0, "Entry fee", hint="0 if the night is free.", most=MAX_AMOUNT)
    door_fee: int | None = setting(
        None, "Fee at the door", hint="Leave empty if it is the same.", most=MAX_AMOUNT
    )
    places: int = setting(3, "Places that win a prize", most=len(SPLITS) - 1)
    most_loners: int | None = setting(
        None, "Prize for most loners", hint=_SIDE_HINT, most=MAX_AMOUNT
    )
    highest_game: int | None = setting(
        None, "Prize for the highest game", hint=_SIDE_HINT, most=MAX_AMOUNT
    )
    last_place: int | None = setting(None, "Prize for last place", hint=_SIDE_HINT, most=MAX_AMOUNT)
    kept: int = setting(0, "Percentage of the takings that the club keeps", most=100)

    @property
    def at_the_door(self) -> int:
        return self.fee if self.door_fee is None else self.door_fee


@dataclass(frozen=True, slots=True)
class Prize(Generic[E]):
    """`each` goes to every winner. `detail` says what won it, or how the share was reached."""

    title: str
    winners: tuple[E, ...]
    each: int
    detail: str


@dataclass(frozen=True, slots=True)
class PrizeList(Generic[E]):
    """`pot` is the takings, less what the club has `kept`."""

    pot: int
    kept: int
    prizes: tuple[Prize[E], ...]

    @property
    def left_over(self) -> int:
        """The odd pennies and, if no place is paid, whatever the other prizes leave."""
        return self.pot - sum(prize.each * len(prize.winners) for prize in self.prizes)


def prize_list(rules: PrizeRules, rows: Sequence[Row[E]], paid: int) -> PrizeList[E]:
    """The prizes for ranked `rows`, when `paid` people have paid the fee."""
    if paid < 0:
        raise ScoringError("The number who have paid cannot be less than 0.", "paid")
    return share_out(rules, rows, rules.fee * paid)


def share_out(rules: PrizeRules, rows: Sequence[Row[E]], takings: int) -> PrizeList[E]:
    """Only those who finished a game can win. A prize that nobody wins stays in the pot."""
    kept = takings * rules.kept // 100
    pot = takings - kept
    played = [row for row in rows if _games(row)]
    groups = [
        tuple(row.tally.entrant for row in level)
        for _, level in groupby(played, key=lambda row: row.rank)
    ]

    offered = list(_side_prizes(rules, played, groups))
    promised = sum(amount for _, amount in offered)
    # On a thin night the pot may not cover these prizes, and they shrink in proportion.
    covered = min(pot, promised)
    side_prizes = [
        replace(prize, each=amount * covered // (promised or 1) // len(prize.winners))
        for prize, amount in offered
    ]
    places = _place_prizes(SPLITS[min(rules.places, len(played))], groups, pot - covered)
    return PrizeList(pot, kept, (*places, *side_prizes))


def _place_prizes(
    split: Sequence[int], groups: Sequence[tuple[E, ...]], money: int
) -> Iterator[Prize[E]]:
    above = 0
    for winners in groups:
        shares = split[above : above + len(winners)]
        if not shares:
            return
        detail = f"{listed(f'{share}%' for share in shares)} of the place money" if money else ""
        if len(winners) > 1:
            detail = f"{detail}, shared" if detail else "Shared"
        each = money * sum(shares) // (100 * len(winners))
        yield Prize(f"{_PLACES[above]} place", winners, each, detail)
        above += len(winners)


def _side_prizes(
    rules: PrizeRules, played: Sequence[Row[E]], groups: Sequence[tuple[E, ...]]
) -> Iterator[tuple[Prize[E], int]]:
    """Each prize that somebody has won, with the amount that the rules promise for it."""
    loners = {row.tally.entrant: row.tally.loners_made for row in played}
    highest = {
        row.tally.entrant: max(game.points_for + game.bonus for game in _games(row))
        for row in played
    }
    if rules.most_loners is not None and (prize := _most("Most loners", "loner", loners)):
        yield prize, rules.most_loners
    if rules.highest_game is not None and (prize := _most("Highest game", "point", highest)):
        yield prize, rules.highest_game
    # When everyone is level, nobody is last.
    if rules.last_place is not None and len(groups) > 1:
        detail = f"Last of {len(played)} who played"
        yield Prize("Last place", groups[-1], 0, detail), rules.last_place


def _most(title: str, noun: str, figures: Mapping[E, int]) -> Prize[E] | None:
    most = max(figures.values(), default=0)
    winners = tuple(entrant for entrant, figure in figures.items() if figure == most)
    return Prize(title, winners, 0, counted(most, noun)) if most > 0 else None


def _games(row: Row[E]) -> list[Result[E]]:
    """Finished games. An absence may count as a loss and a bye as a win, but nobody played them."""
    unplayed = [Result(entrant=row.tally.entrant, verdict=v) for v in (Verdict.LOST, Verdict.WON)]
    return [r for r in row.tally.results if r.verdict is not Verdict.PLAYING and r not in unplayed]
