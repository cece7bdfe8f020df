"""From a night's standings and its takings to a prize list. Money is in whole hundredths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from scoring.errors import ScoringError
from scoring.settings import Choice, Settings, setting
from scoring.standings.named_prizes import (
    MAX_AMOUNT,
    Claims,
    NamedPrize,
    WonBy,
    claimants,
    games_played,
    level_groups,
)
from scoring.standings.ranking import Row
from scoring.standings.results import E
from scoring.wording import listed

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


class FinesTo(Choice):
    POT = "pot", "The pot"
    SIDE_POT = "side-pot", "The side pot"
    CLUB = "club", "The club"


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
    kept_sum: int = setting(0, "A fixed sum that the club keeps", most=MAX_AMOUNT)
    one_each: bool = setting(False, "One prize each: a second passes to the next in line")

    euchre_fine: int = setting(0, "Fine for being euchred", most=MAX_AMOUNT)
    renege_fine: int = setting(0, "Fine for a renege", most=MAX_AMOUNT)
    partners_pay: bool = setting(True, "For a euchre or a renege, each partner pays")
    misdeal_fine: int = setting(0, "Fine for a misdeal", hint="The dealer pays.", most=MAX_AMOUNT)
    fines_to: FinesTo = setting(FinesTo.POT, "Fines go to")
    loner_stake: int = setting(0, "Paid into a side pot for each loner tried", most=MAX_AMOUNT)

    @property
    def fines(self) -> dict[str, int]:
        """By the name of the mark."""
        return {
            "euchres": self.euchre_fine,
            "reneges": self.renege_fine,
            "misdeals": self.misdeal_fine,
        }

    @property
    def charges(self) -> bool:
        """Whether anything is paid at the table."""
        return any((*self.fines.values(), self.loner_stake))

    @property
    def usual_prizes(self) -> list[NamedPrize]:
        usual = (
            ("Most loners", WonBy.LONERS, self.most_loners),
            ("Highest game", WonBy.HIGHEST_GAME, self.highest_game),
            ("Last place", WonBy.LAST, self.last_place),
        )
        return [
            NamedPrize(title=title, won_by=won_by, amount=amount)
            for title, won_by, amount in usual
            if amount is not None
        ]

    @property
    def at_the_door(self) -> int:
        return self.fee if self.door_fee is None else self.door_fee


@dataclass(frozen=True, slots=True)
class Prize(Generic[E]):
    """One prize and its winners.

    `each` goes to every winner. `detail` says what won it, or how the share was reached.
    """

    title: str
    winners: tuple[E, ...]
    each: int
    detail: str


@dataclass(frozen=True, slots=True)
class PrizeList(Generic[E]):
    """A night's prizes.

    `pot` is all that came in, less what the club has `kept`. It includes any side pot.
    """

    pot: int
    kept: int
    prizes: tuple[Prize[E], ...]

    @property
    def left_over(self) -> int:
        """The odd pennies and, if no place is paid, whatever the other prizes leave."""
        return self.pot - sum(prize.each * len(prize.winners) for prize in self.prizes)


def prize_list(rules: PrizeRules, rows: Sequence[Row[E]], paid: int) -> PrizeList[E]:
    """Return the prizes for ranked `rows`, when `paid` people have paid the fee."""
    if paid < 0:
        raise ScoringError("The number who have paid cannot be less than 0.", "paid")
    return share_out(rules, rows, rules.fee * paid)


def share_out(
    rules: PrizeRules,
    rows: Sequence[Row[E]],
    takings: int,
    *,
    fines: int = 0,
    stakes: int = 0,
    named: Sequence[NamedPrize] = (),
    claims: Claims[E] | None = None,
) -> PrizeList[E]:
    """Share out the `takings`, which are the fees. A prize that nobody wins stays in its pot."""
    paid_to = {to: fines if to is rules.fines_to else 0 for to in FinesTo}
    kept = min(takings, takings * rules.kept // 100 + rules.kept_sum)
    main_pot = takings - kept + paid_to[FinesTo.POT]
    side_pot = stakes + paid_to[FinesTo.SIDE_POT]
    played = [row for row in rows if games_played(row)]
    split, groups = SPLITS[min(rules.places, len(played))], level_groups(played)

    placed = [who for prize in _place_prizes(split, groups, 0) for who in prize.winners]
    offered = [*rules.usual_prizes, *named]
    won = list(_winners(offered, rows, claims or Claims(), placed if rules.one_each else None))
    main_due = sum(offer.promised(main_pot) for offer, _ in won if not offer.side_pot)
    side_due = sum(offer.promised(side_pot) for offer, _ in won if offer.side_pot)
    others = []
    for offer, prize in won:
        # On a thin night a pot may not cover its prizes, and they shrink in proportion.
        pot, due = (side_pot, side_due) if offer.side_pot else (main_pot, main_due)
        amount = offer.promised(pot) * min(pot, due) // (due or 1)
        others.append(replace(prize, each=amount // len(prize.winners)))
    places = _place_prizes(split, groups, max(main_pot - main_due, 0))
    return PrizeList(main_pot + side_pot, kept + paid_to[FinesTo.CLUB], (*places, *others))


def _winners(
    offered: Sequence[NamedPrize],
    rows: Sequence[Row[E]],
    claims: Claims[E],
    placed: Sequence[E] | None,
) -> Iterator[tuple[NamedPrize, Prize[E]]]:
    """Choose a prize's winners.

    Given those who are `placed`, nobody wins twice, but for a draw or the side pot.
    """
    holders: dict[E, NamedPrize | None] = dict.fromkeys(placed or ())
    for offer in offered:
        limited = placed is not None and not offer.side_pot and offer.won_by is not WonBy.CHOSEN
        barred = {
            who for who, held in holders.items() if limited and not _share_places(held, offer)
        }
        for level, detail in claimants(offer, rows, claims):
            if winners := tuple(who for who in level if who not in barred):
                holders |= dict.fromkeys(winners if limited else (), offer)
                notes = [detail, "From the side pot" if offer.side_pot else ""]
                yield offer, Prize(offer.title, winners, 0, ". ".join(filter(None, notes)))
                break


def _share_places(held: NamedPrize | None, offer: NamedPrize) -> bool:
    """Share the prizes for places among those who are level.

    Two who are level for first share the prizes for first and second, which count as one.
    """
    return (
        held is not None
        and held.won_by is offer.won_by is WonBy.PLACE
        and held.label == offer.label
        and held.place != offer.place
    )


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
