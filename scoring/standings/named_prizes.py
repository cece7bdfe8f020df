"""Prizes that an organiser names, and who wins each."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Generic

from scoring.errors import InvalidSettings
from scoring.settings import Choice, Settings, setting
from scoring.standings.ranking import Row
from scoring.standings.results import E, Result, Verdict
from scoring.wording import counted, listed

MAX_AMOUNT = 100_000
MAX_NAMED_PRIZES = 30


class WonBy(Choice):
    PLACE = "place", "A place in the standings"
    LAST = "last", "Last place"
    LONERS = "loners", "Most loners"
    WINS = "wins", "Most games won"
    HIGHEST_GAME = "highest-game", "The highest game"
    TEAM_PAIR = "team-pair", "The high pair, where teams name their pairs"
    LAST_LONER = "last-loner", "The last loner to be made"
    HIDDEN_NUMBER = "hidden-number", "Hitting a hidden number"
    NEAREST_NUMBER = "nearest-number", "Nearest a hidden number"
    CHOSEN = "chosen", "A draw, or whoever you say"


@dataclass(frozen=True, kw_only=True)
class NamedPrize(Settings):
    title: str = setting("Prize", "Name of the prize", least=1, most=60)
    won_by: WonBy = setting(WonBy.PLACE, "It goes to")
    place: int = setting(1, "Which place, if it goes to one", least=1)
    number: int | None = setting(
        None,
        "The hidden number, if it has one",
        hint="The total to aim for. Only organisers see it until the end.",
        least=-999,
        most=9999,
    )
    category: str = setting(
        "", "Only for this category", hint="Like “Women”. Leave empty for anyone.", most=40
    )
    stage: int | None = setting(
        None,
        "Decided in stage",
        hint="1 is the first. Leave empty for the whole tournament.",
        least=1,
    )
    amount: int | None = setting(None, "A fixed sum", most=MAX_AMOUNT)
    share: int | None = setting(
        None, "Or a percentage of the pot", hint="With neither, it is only a mention.", most=100
    )
    donated_by: str = setting(
        "", "Donated by", hint="A donated prize takes nothing from the pot.", most=60
    )
    side_pot: bool = setting(False, "It is paid from the side pot")
    rolls_over: bool = setting(
        False,
        "It is a jackpot",
        hint="If nobody wins it, it rolls over to the next night with a jackpot of this name.",
    )
    preset: bool = setting(False, "It was set by its key in the API’s “rules”")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.amount and self.share:
            raise InvalidSettings(f"Give “{self.title}” a sum or a percentage, not both.", "share")
        if self.donated_by and (self.share or self.side_pot or self.rolls_over):
            raise InvalidSettings(
                f"“{self.title}” is donated, so it cannot be a jackpot or come from a pot.",
                "donated_by",
            )
        if self.number is not None and not self.has_number:
            raise InvalidSettings(
                f"“{self.title}” has a hidden number, but does not go to one.", "won_by"
            )

    @property
    def has_number(self) -> bool:
        return self.won_by in (WonBy.HIDDEN_NUMBER, WonBy.NEAREST_NUMBER)

    @property
    def is_drawn(self) -> bool:
        return self.won_by is WonBy.CHOSEN

    @property
    def label(self) -> str:
        """What an entrant must be ticked as to win it, if anything."""
        return (self.title if self.is_drawn else self.category).casefold()

    @property
    def asked(self) -> str:
        """The question that its label answers."""
        return f"Who won “{self.title}”" if self.is_drawn else f"Who is in “{self.category}”"

    def promised(self, pot: int) -> int:
        """Return what it asks of a pot of this size."""
        if self.donated_by:
            return 0
        return self.amount or pot * (self.share or 0) // 100


def categories_of(prizes: Sequence[NamedPrize]) -> set[str]:
    """Return the labels that say what someone is, as against which draw they won."""
    return {prize.label for prize in prizes if prize.label and not prize.is_drawn}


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
        if was.is_drawn == now.is_drawn
    ]
    # A prize that leaves a category which goes on, or joins one, has renamed nothing.
    kept = {was for was, now in followed if was == now}
    moves = {was: now for was, now in followed if not {was, now} & kept}
    staying = {prize.label for prize in old} & {prize.label for prize in new} - {*moves.values()}
    return {label: label for label in staying if label} | moves


@dataclass(frozen=True, slots=True)
class TeamPair(Generic[E]):
    """One of a team's pairs, with its rank among all the pairs."""

    team: E
    name: str
    rank: int


@dataclass(frozen=True, slots=True)
class Claims(Generic[E]):
    """What a table does not tell.

    `loners` is who made each loner, the latest first. Those in `absent` missed a round, so cannot
    be last. Those in `unplaced` gained by missing it, so take no place either. `pairs` are
    the teams' named pairs, best first.
    """

    labels: Mapping[E, Collection[str]] = field(default_factory=dict)
    loners: Sequence[E] = ()
    absent: Collection[E] = ()
    unplaced: Collection[E] = ()
    pairs: Sequence[TeamPair[E]] = ()


@dataclass(frozen=True, slots=True)
class Contest(Generic[E]):
    """The ranked rows and the claims that a prize is judged on."""

    rows: Sequence[Row[E]]
    claims: Claims[E] = field(default_factory=Claims)

    @property
    def placed(self) -> list[Row[E]]:
        """The rows of those who can take a place."""
        unplaced = self.claims.unplaced
        return [row for row in self.rows if games_played(row) and row.tally.entrant not in unplaced]


def claimants(prize: NamedPrize, contest: Contest[E]) -> Iterator[tuple[tuple[E, ...], str]]:
    """Yield those who are level for it, and what for, from the best claim down."""
    claims = contest.claims
    rows = [
        row
        for row in (contest.placed if prize.won_by is WonBy.PLACE else contest.rows)
        if (not prize.label or prize.label in claims.labels.get(row.tally.entrant, ()))
        and (prize.is_drawn or games_played(row))
    ]
    everyone = tuple(row.tally.entrant for row in rows)
    match prize.won_by:
        case WonBy.CHOSEN:
            yield everyone, ""
        case WonBy.PLACE:
            for group in level_groups(rows):
                if everyone.index(group[-1]) + 1 >= prize.place:
                    yield group, ""
        case WonBy.LAST:
            yield from _last(prize, rows, claims.absent)
        case WonBy.TEAM_PAIR:
            yield from _pairs([pair for pair in claims.pairs if pair.team in everyone], prize.place)
        case WonBy.LAST_LONER:
            yield from (((who,), "") for who in claims.loners if who in everyone)
        case WonBy.LONERS:
            made_one = [row for row in rows if row.tally.loners_made]
            yield from _most(made_one, "loner", lambda row: row.tally.loners_made)
        case WonBy.WINS:
            yield from _most([row for row in rows if row.tally.won], "win", lambda r: r.tally.won)
        case WonBy.HIGHEST_GAME:
            known = [row for row in rows if _game_scores(row)]
            yield from _most(known, "point", lambda row: max(_game_scores(row)))
        case WonBy.HIDDEN_NUMBER | WonBy.NEAREST_NUMBER if prize.number is not None:
            yield from _nearest(rows, prize.number, exact=prize.won_by is WonBy.HIDDEN_NUMBER)


def level_groups(rows: Sequence[Row[E]]) -> list[tuple[E, ...]]:
    by_rank = groupby(rows, key=lambda row: row.rank)
    return [tuple(row.tally.entrant for row in level) for _, level in by_rank]


def games_played(row: Row[E]) -> list[Result[E]]:
    """Count finished games. An absence or a bye may count as a result, but nobody played it."""
    unplayed = [Result(entrant=row.tally.entrant, verdict=v) for v in (Verdict.LOST, Verdict.WON)]
    return [r for r in row.tally.results if r.verdict is not Verdict.PLAYING and r not in unplayed]


def _game_scores(row: Row[E]) -> list[int]:
    """Return the score of each single game. A night's total is not one."""
    return [game.points_for + game.bonus for game in games_played(row) if game.rounds == 1]


def _last(
    prize: NamedPrize, rows: Sequence[Row[E]], absent: Collection[E]
) -> Iterator[tuple[tuple[E, ...], str]]:
    stayed = [row for row in rows if row.tally.entrant not in absent]
    who = "played" if len(stayed) == len(rows) else "played throughout"
    # A category may hold only those who could win a prize, so its size is not given.
    detail = "" if prize.category else f"Last of {len(stayed)} who {who}"
    for group in level_groups(stayed)[:0:-1]:  # when everyone is level, nobody is last
        yield group, detail


def _pairs(pairs: Sequence[TeamPair[E]], place: int) -> Iterator[tuple[tuple[E, ...], str]]:
    """Yield the teams of the pairs from that place down. A team takes the money for its pair."""
    passed = 0
    for _, group in groupby(pairs, lambda pair: pair.rank):
        level = list(group)
        passed += len(level)
        if passed >= place:
            teams = tuple(dict.fromkeys(pair.team for pair in level))
            yield teams, f"Won by {listed(pair.name for pair in level)}"


def _most(
    rows: Sequence[Row[E]], noun: str, figure: Callable[[Row[E]], int]
) -> Iterator[tuple[tuple[E, ...], str]]:
    for most, level in groupby(sorted(rows, key=figure, reverse=True), figure):
        yield tuple(row.tally.entrant for row in level), counted(most, noun)


def _nearest(
    rows: Sequence[Row[E]], number: int, *, exact: bool
) -> Iterator[tuple[tuple[E, ...], str]]:
    def distance(row: Row[E]) -> Fraction:
        return abs(row.tally.total - number)

    for away, level in groupby(sorted(rows, key=distance), distance):
        if not (exact and away):
            yield tuple(row.tally.entrant for row in level), f"The hidden number was {number}"
