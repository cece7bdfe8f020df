"""From hands to the state of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scoring.facts import PLAYED_OUT, Award, Hand, Outcome, Reason
from scoring.hand import award, counts_toward_length, passes_the_deal
from scoring.rules import LevelGame, Rules
from scoring.table import Layout
from scoring.variants.five_trick import is_unclaimed_loner

Score = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ScoredHand:
    """A hand in its place in a game: who dealt it, what it gave, and the score after it."""

    hand: Hand
    award: Award
    dealer: int
    score: Score

    @property
    def is_deciding(self) -> bool:
        """Whether it was played only to name the winner of a level game."""
        return self.award.reason is Reason.DECIDING


@dataclass(frozen=True, slots=True)
class SeatFigures:
    """One player's own part in a game. A loner is made when it wins the lone player's points."""

    calls: int = 0
    loners_tried: int = 0
    loners_made: int = 0
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class GameState:
    """A game so far. `surplus` are hands listed after its end, which count for nothing.

    `winners` is empty until the game is finished, and stays so if every side forfeits. It holds
    several sides if the game is drawn.
    """

    score: Score
    finished: bool
    winners: tuple[int, ...]
    dealer: int
    hands: tuple[ScoredHand, ...]
    surplus: tuple[Hand, ...]
    figures: tuple[SeatFigures, ...]
    # The side of each loner that was recorded with no caller.
    unclaimed_loners: tuple[int, ...] = ()

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None


def play_game(
    rules: Rules,
    hands: Iterable[Hand],
    *,
    layout: Layout = Layout.FOUR_HANDED,
    first_dealer: int = 0,
    start: Sequence[int] = (),
    time_called: bool = False,
    winner: int | None = None,
) -> GameState:
    """Play the hands in order, from the handicap `start`, until the rules or the clock end it.

    `winner` is the side that won the deciding hand of a game that the clock left level.
    """
    score: Score = tuple(start) or (0,) * len(layout.sides)
    dealer, counted, finished = first_dealer, 0, False
    reached_at = [0] * len(score)
    scored: list[ScoredHand] = []
    surplus: list[Hand] = []
    contenders: tuple[int, ...] = ()  # the level sides, once only a deciding hand is left to play
    for hand in hands:
        if finished:
            surplus.append(hand)
            continue
        won = award(rules, hand, layout)
        is_deciding = bool(contenders) and hand.outcome is not Outcome.PENALTY
        if is_deciding:
            best = max(won.points[side] for side in contenders)
            contenders = tuple(side for side in contenders if won.points[side] == best)
            won = Award(layout.giving((), 0), Reason.DECIDING)
        before, score = score, _add(score, won.points, rules.cap)
        scored.append(ScoredHand(hand, won, dealer, score))
        for side in layout.sides:
            if score[side] != before[side]:
                reached_at[side] = len(scored)
        counted += counts_toward_length(rules, hand)
        if passes_the_deal(rules, hand):
            dealer = layout.left_of(dealer)
        if is_deciding:
            finished = len(contenders) == 1
        else:
            at_its_end = _is_at_its_end(rules, score, counted)
            finished = at_its_end and not needs_extra_hand(rules, score)
            contenders = leaders(score) if at_its_end and rules.has_deciding_hand else ()

    winners: tuple[int, ...] = ()
    if finished:
        winners = contenders or leaders(score)
    elif time_called and not needs_extra_hand(rules, score, winner):
        finished, winners = True, _winners(rules, score, winner)
    if winners and rules.level_game is LevelGame.FIRST_THERE:
        first = min(reached_at[side] for side in winners)
        winners = tuple(side for side in winners if reached_at[side] == first)
    figures = seat_figures(rules, scored, layout)
    loners = tuple(
        each.hand.side or 0
        for each in scored
        if is_unclaimed_loner(rules, each.hand, layout) and not each.is_deciding
    )
    return GameState(
        score, finished, winners, dealer, tuple(scored), tuple(surplus), figures, loners
    )


def settle_game(
    rules: Rules,
    score: Sequence[int],
    *,
    loners: Sequence[int] = (),
    layout: Layout = Layout.FOUR_HANDED,
    winner: int | None = None,
) -> GameState:
    """Return a game known only by its totals, and by each seat's count of loners made.

    `winner` is the side that won the deciding hand of a level game.
    """
    capped = _add(tuple(score), (0,) * len(score), rules.cap)
    figures = tuple(
        SeatFigures(0, made, made, made * rules.lone_bonus) for made in loners or (0,) * layout
    )
    return GameState(capped, True, _winners(rules, capped, winner), 0, (), (), figures)


def forfeit_game(
    rules: Rules,
    *,
    winner: int | None,
    points: int | None = None,
    layout: Layout = Layout.FOUR_HANDED,
) -> GameState:
    """Return a game given to the side `winner` without play.

    With no winner, every side loses it.

    The winners score `points`: by default the target or, failing that, one for each hand.
    """
    if points is None:
        points = rules.target or rules.hands or 0
    score = [points if side == winner else 0 for side in layout.sides]
    winners = () if winner is None else (winner,)
    return replace(settle_game(rules, score, layout=layout), winners=winners)


def leaders(score: Sequence[float]) -> tuple[int, ...]:
    best = max(score)
    return tuple(side for side, points in enumerate(score) if points == best)


def needs_deciding_hand(rules: Rules, score: Sequence[int]) -> bool:
    """Return whether a game that ends on this score is won by a hand that scores nothing."""
    return rules.has_deciding_hand and len(leaders(score)) > 1


def needs_extra_hand(rules: Rules, score: Sequence[int], winner: int | None = None) -> bool:
    """Return whether a game that would end on this score plays on.

    `winner` won its deciding hand, if that has been played. At the cap, no hand that scores could
    decide it.
    """
    if needs_deciding_hand(rules, score):
        return winner not in leaders(score)
    undecided = len(leaders(score)) > 1 and max(score) != rules.cap
    return undecided and rules.level_game is LevelGame.EXTRA_HAND


def in_the_barn(rules: Rules, state: GameState) -> tuple[int, ...]:
    """Return the sides that are one point short of the target."""
    if state.finished or rules.target is None:
        return ()
    return tuple(side for side, points in enumerate(state.score) if points == rules.target - 1)


def _add(score: Score, points: Score, cap: int | None) -> Score:
    sums = [held + won for held, won in zip(score, points, strict=True)]
    return tuple(sums if cap is None else [min(total, cap) for total in sums])


def _is_at_its_end(rules: Rules, score: Score, counted: int) -> bool:
    return rules.ends_on(score) or (rules.hands is not None and counted >= rules.hands)


def _winners(rules: Rules, score: Score, named: int | None) -> tuple[int, ...]:
    ahead = leaders(score)
    return (named,) if rules.has_deciding_hand and named is not None and named in ahead else ahead


def seat_figures(
    rules: Rules, hands: Sequence[ScoredHand], layout: Layout
) -> tuple[SeatFigures, ...]:
    calls, tried, made, bonus = ([0] * layout for _ in range(4))
    for scored in hands:
        hand, won = scored.hand, scored.award
        if hand.outcome not in PLAYED_OUT or hand.maker is None or scored.is_deciding:
            continue
        calls[hand.maker] += 1
        for seat in hand.alone:
            tried[seat] += 1
        if won.loner is not None:
            made[won.loner] += 1
            bonus[won.loner] += rules.lone_bonus if won.reason is Reason.LONE_MARCH else 0
    return tuple(map(SeatFigures, calls, tried, made, bonus))
