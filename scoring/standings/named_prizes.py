"""Prizes that an organiser names, and who wins each."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic

from scoring.errors import InvalidSettings
from scoring.settings import Choice, Settings, setting
from scoring.standings.ranking import Row
from scoring.standings.results import E, Result, Verdict
from scoring.wording import counted

MAX_AMOUNT = 100_000
MAX_NAMED_PRIZES = 30


class WonBy(Choice):
    PLACE = "place", "A place in the table"
    LAST = "last", "Last place"
    LONERS = "loners", "Most loners"
    WINS = "wins", "Most games won"
    HIGHEST_GAME = "highest-game", "The highest game"
    LAST_LONER = "last-loner", "The last loner to be made"
    CHOSEN = "chosen", "A draw, or anything else: you say who"


@dataclass(frozen=True, kw_only=True)
class NamedPrize(Settings):
    title: str = setting("Prize", "Name of the prize", least=1, most=60)
    won_by: WonBy = setting(WonBy.PLACE, "It goes to")
    place: int = setting(1, "Which place, if it goes to one", least=1)
    category: str = setting(
        "", "Only for this category", hint="Like “Ladies”. Leave empty for anyone.", most=40
    )
    amount: int | None = setting(None, "A fixed sum", most=MAX_AMOUNT)
    share: int | None = setting(
        None, "Or a percentage of the pot", hint="With neither, it is only a mention.", most=100
    )
    side_pot: bool = setting(False, "It is paid from the side pot")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.amount and self.share:
            raise InvalidSettings(f"Give “{self.title}” a sum or a percentage, not both.", "share")

    @property
    def label(self) -> str:
        """What an entrant must be ticked as to win it, if anything."""
        return (self.title if self.won_by is WonBy.CHOSEN else self.category).casefold()

    @property
    def asked(self) -> str:
        """The question that its label answers."""
        drawn = self.won_by is WonBy.CHOSEN
        return f"Who won “{self.title}”" if drawn else f"Who is in “{self.category}”"

    def promised(self, pot: int) -> int:
        return self.amount or pot * (self.share or 0) // 100


def check_named(prizes: Sequence[NamedPrize]) -> None:
    if len(prizes) > MAX_NAMED_PRIZES:
        raise InvalidSettings(f"An event has at most {MAX_NAMED_PRIZES} named prizes.")
    titles = [prize.title.casefold() for prize in prizes]
    for prize in prizes:
        if titles.count(prize.title.casefold()) > 1:
            raise InvalidSettings(f"Two prizes are called “{prize.title}”.")
    for side_pot, name in ((False, "pot"), (True, "side pot")):
        if (total := sum(p.share or 0 for p in prizes if p.side_pot is side_pot)) > 100:
            raise InvalidSettings(f"These prizes take {total}% of the {name}.")


def relabelled(
    old: Sequence[NamedPrize], new: Sequence[NamedPrize], were: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Return what each label of `old` is called in `new`. One that has ended is left out.

    `were` holds old titles by new. Without it, a prize was renamed if only its title has changed.
    """
    before = {prize.title: prize for prize in old}
    if were is None:
        titles = {prize.title for prize in new}
        were = {
            now.title: was.title
            for was, now in zip(old, new, strict=False)
            if was.title not in titles and now.title not in before
            if now.but(title=was.title) == was
        }
    followed = [
        (was.label, now.label)
        for now in new
        if (was := before.get(were.get(now.title, now.title))) and was.label and now.label
        if (was.won_by is WonBy.CHOSEN) == (now.won_by is WonBy.CHOSEN)
    ]
    # A prize that leaves a category which goes on, or joins one, has renamed nothing.
    kept = {was for was, now in followed if was == now}
    moves = {was: now for was, now in followed if not {was, now} & kept}
    staying = {prize.label for prize in old} & {prize.label for prize in new} - {*moves.values()}
    return {label: label for label in staying if label} | moves


@dataclass(frozen=True, slots=True)
class Claims(Generic[E]):
    """What the table does not tell: entrants' labels, and who made loners, the latest first."""

    labels: Mapping[E, Collection[str]] = field(default_factory=dict)
    loners: Sequence[E] = ()


def claimants(
    prize: NamedPrize, rows: Sequence[Row[E]], claims: Claims[E]
) -> Iterator[tuple[tuple[E, ...], str]]:
    """Yield those who are level for it, and what for, from the best claim down."""
    rows = [
        row
        for row in rows
        if (not prize.label or prize.label in claims.labels.get(row.tally.entrant, ()))
        and (prize.won_by is WonBy.CHOSEN or games_played(row))
    ]
    everyone = tuple(row.tally.entrant for row in rows)
    ranked = level_groups(rows)
    match prize.won_by:
        case WonBy.CHOSEN:
            yield everyone, ""
        case WonBy.PLACE:
            for group in ranked:
                if everyone.index(group[-1]) + 1 >= prize.place:
                    yield group, ""
        case WonBy.LAST:  # when everyone is level, nobody is last
            yield from ((group, f"Last of {len(rows)} who played") for group in ranked[:0:-1])
        case WonBy.LAST_LONER:
            yield from (((who,), "") for who in claims.loners if who in everyone)
        case WonBy.LONERS:
            yield from _most(rows, "loner", lambda row: row.tally.loners_made)
        case WonBy.WINS:
            yield from _most(rows, "win", lambda row: row.tally.won)
        case WonBy.HIGHEST_GAME:
            yield from _most(
                rows, "point", lambda row: max(g.points_for + g.bonus for g in games_played(row))
            )


def level_groups(rows: Sequence[Row[E]]) -> list[tuple[E, ...]]:
    by_rank = groupby(rows, key=lambda row: row.rank)
    return [tuple(row.tally.entrant for row in level) for _, level in by_rank]


def games_played(row: Row[E]) -> list[Result[E]]:
    """Count finished games. An absence or a bye may count as a result, but nobody played it."""
    unplayed = [Result(entrant=row.tally.entrant, verdict=v) for v in (Verdict.LOST, Verdict.WON)]
    return [r for r in row.tally.results if r.verdict is not Verdict.PLAYING and r not in unplayed]


def _most(
    rows: Sequence[Row[E]], noun: str, figure: Callable[[Row[E]], int]
) -> Iterator[tuple[tuple[E, ...], str]]:
    for most, level in groupby(sorted(rows, key=figure, reverse=True), figure):
        if most > 0:
            yield tuple(row.tally.entrant for row in level), counted(most, noun)
