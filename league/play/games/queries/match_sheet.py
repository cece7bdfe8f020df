"""One match with all its facts, put through the rules. Side 0 is at home."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Q, TextChoices
from django.utils import timezone

from league.models import Change, Entrant, Event, GameResult, Match, MatchCard, MatchResult
from league.pairing.brackets.layout import FIRST_FINAL, tie_titles
from league.play.games.queries.game_sheet import GameSheet
from league.play.standings.queries.tables import plain_number
from league.text.history_actions import Action
from scoring import GameState
from scoring.match import (
    Fixture,
    MatchScore,
    counted_games,
    deductions,
    match_results,
    match_score,
    season_results,
    walkover_results,
)
from scoring.paper import dashed
from scoring.series import series_results, series_winner
from scoring.settlement import Settlement, game_state
from scoring.standings import Result, Verdict

CardScores = Sequence[Sequence[int | None]]
# How long a match that was scored live can still be undone from its pads, or disputed.
SECOND_THOUGHTS = dt.timedelta(hours=24)
_GIVEN_UP = (GameResult.Kind.FORFEIT, GameResult.Kind.DOUBLE_FORFEIT)


class State(TextChoices):
    DUE = "due", ""
    POSTPONED = "postponed", "Postponed"
    PLAYING = "playing", "In play"
    UNCONFIRMED = "unconfirmed", "To be confirmed"
    DISPUTED = "disputed", "Disputed"
    PLAYED = "played", ""
    WALKOVER = "walkover", "Walkover"
    DOUBLE_FORFEIT = "double-forfeit", "Double forfeit"
    WITHDRAWN = "withdrawn", "Team withdrawn"


class Difference(NamedTuple):
    """Another account of one game on a card."""

    team: Entrant | None  # whose card it is on, or None if it was scored live
    score: Sequence[int | None] | None  # None if that card leaves the game out


@dataclass(frozen=True)
class MatchSheet:
    """All that is known of one match: between two teams, or between two pairs."""

    event: Event
    match: Match
    games: list[GameSheet]
    result: MatchResult | None
    cards: list[MatchCard]

    @property
    def sides(self) -> tuple[Entrant, Entrant]:
        return self.match.home, self.match.away

    @property
    def ids(self) -> tuple[int, int]:
        return self.match.home_id, self.match.away_id

    @property
    def date(self) -> dt.date | None:
        """Return when it is played.

        A postponed match has no date, result or not, until it gets one.
        """
        return self.match.moved_to or (None if self.match.postponed else self.match.round.date)

    @property
    def needs_date(self) -> bool:
        """Return whether it was postponed and then played, and nobody has said when."""
        return self.state == State.PLAYED and self.match.postponed and self.date is None

    @cached_property
    def interrupted(self) -> bool:
        """Return whether it was postponed or moved in mid-play, and has not been taken up again."""
        if self.finished or self.cards or not (self.match.postponed and self.started):
            return False
        scored = Q(kind__in=(Change.Kind.HAND, Change.Kind.RESULT))
        latest = self.match.changes.filter(scored | Q(action=Action.MATCH_MOVED)).first()
        return latest is not None and latest.action == Action.MATCH_MOVED

    @property
    def round_name(self) -> str:
        """Return its week or round or, in a bracket, its stage."""
        if not self.event.is_bracket:
            return str(self.match.round)
        return self.stage(self.event.entrants.exclude(seeding=None).count())

    def stage(self, seeds: int) -> str:
        """Return its title in a bracket of so many seeds, such as "Semi-final"."""
        if self.match.slot == "F1" and self.winner == self.match.away:
            return FIRST_FINAL
        kind = self.event.kind
        titles = tie_titles(seeds, double=kind.lives == 2, ladder=kind.is_ladder)
        return titles.get(self.match.slot) or str(self.match.round)

    @property
    def disputed(self) -> bool:
        objected = any(c.objection or self.contradicts_pads(c.scores) for c in self.cards)
        return objected or len(self.cards) > 1

    def contradicts_pads(self, scores: CardScores) -> bool:
        return bool(self._unlike_pads(scores))

    def _unlike_pads(self, scores: CardScores) -> dict[int, Sequence[int | None] | None]:
        """Return the live score of each game that a card has differently, by the game's number."""
        return {
            number: game.on_a_card
            for number, (game, score) in enumerate(zip(self.games, scores, strict=False), 1)
            if game.finished and game.result is None and game.on_a_card != list(score)
        }

    def differences(self, card: MatchCard) -> dict[int, list[Difference]]:
        """Return what the other card and the pads say, for each game of this card that differs."""
        found = defaultdict(list)
        if theirs := self.scores_from(1 - card.side):
            for number, (ours, other) in enumerate(zip_longest(card.scores, theirs), 1):
                if ours is not None and ours != other:
                    found[number].append(Difference(self.sides[1 - card.side], other))
        for number, score in self._unlike_pads(card.scores).items():
            found[number].append(Difference(None, score))
        return dict(found)

    @property
    def started(self) -> bool:
        return bool(self.result or self.cards or self._states)

    @cached_property
    def results(self) -> tuple[Result[int], ...]:
        """Return what each side takes from it.

        A team takes nothing until the match is beyond dispute.
        """
        league, result, ids = self.event.match_rules, self.result, self.ids
        if league is None:
            return series_results(self._states, ids, self._series_winners)
        if result is not None and result.kind != MatchResult.Kind.SCORE:
            return walkover_results(league, *ids, result.winner)
        if result is not None:
            home, away = result.points or (0, 0)
            typed = MatchScore(tuple(result.games), (home, away))
            return match_results(league, *ids, typed)
        return () if self.disputed else match_results(league, *ids, self.played)

    @cached_property
    def counted(self) -> tuple[Result[int], ...]:
        """Return its results as the table has them, which differ once one of its teams has
        withdrawn.
        """
        if not (self.event.match_rules and self.withdrawn):
            return self.results
        fixture = Fixture(*self.ids, self.match.round.half, self.results)
        return tuple(season_results(self.event.match_rules, [fixture], self.withdrawn))

    @property
    def deductions(self) -> list[tuple[int, int, str]]:
        """Return the league's standard deductions: the entrant, the points lost, and why."""
        if not (
            self.event.match_rules and self.event.is_division and self.results and self.counted
        ):
            return []
        given_up = self.result is not None and self.result.kind != MatchResult.Kind.SCORE
        return deductions(
            self.event.match_rules, self.counted, given_up=given_up, late=self.match.late_card
        )

    @property
    def withdrawn(self) -> list[int]:
        return [side.pk for side in self.sides if side.withdrawn and self.event.is_division]

    @cached_property
    def played(self) -> MatchScore:
        """Return the score of a teams' match, according to its games."""
        assert self.event.match_rules is not None
        return match_score(self.event.match_rules, (game.state for game in self.games))

    @property
    def finished(self) -> bool:
        return bool(self.results) and self.results[0].verdict is not Verdict.PLAYING

    @property
    def decided(self) -> bool:
        """Return whether a knockout can go on from it: someone won, or both forfeited."""
        return self.finished and self.results[0].verdict is not Verdict.DRAWN

    @property
    def winner(self) -> Entrant | None:
        verdicts = [result.verdict for result in self.counted]
        return self.sides[verdicts.index(Verdict.WON)] if Verdict.WON in verdicts else None

    @property
    def score(self) -> tuple[float, ...]:
        """Return the games won or, in a match of one game, its points.

        Empty when there is none to show.
        """
        if self.event.match_rules is None and self.event.options.best_of == 1:
            return self._states[-1].score if self._states else ()
        if self.counted:
            return tuple(plain_number(result.games_for) for result in self.counted)
        return self.played.games if self.state == State.PLAYING else ()

    @property
    def points(self) -> str:
        """Return the points in all its games, where they are known."""
        points = [result.points_for for result in self.counted]
        return dashed(points) if any(points) else ""

    @cached_property
    def state(self) -> State:
        if self.withdrawn and not (self.finished and self.counted):
            return State.WITHDRAWN
        if self.result is not None and self.result.kind != MatchResult.Kind.SCORE:
            return State(self.result.kind)
        if self.finished:
            return State.PLAYED
        if self.cards:
            return State.DISPUTED if self.disputed else State.UNCONFIRMED
        if self.event.is_league and any(side.withdrawn for side in self.sides):
            return State.WITHDRAWN
        if self.started and not self.interrupted:
            return State.PLAYING
        return State.DUE if self.date or not self.match.postponed else State.POSTPONED

    @property
    def outstanding(self) -> bool:
        return not (self.finished or self.is_called_off)

    @property
    def is_called_off(self) -> bool:
        """Return whether a team's withdrawal has left nothing to play or to report."""
        return self.state == State.WITHDRAWN

    @property
    def standing(self) -> str:
        """Return a sentence that gives the current result, for the end of an error message."""
        if self.finished:
            return f"The result stands at {dashed(self.score or self.own_score)}."
        return "It has no result now."

    @property
    def own_score(self) -> list[float]:
        """Return the games that each side won, whether or not they count."""
        return [plain_number(result.games_for) for result in self.results]

    @property
    def has_card_scores(self) -> bool:
        """Return whether any game's score came from a card, and not from a pad or its own page."""
        return GameResult.objects.live().filter(game__match=self.match, entered__game=None).exists()

    @property
    def is_closed(self) -> bool:
        """Return whether captains and pads can no longer change it."""
        if self.match.settled or self.event.is_closed:
            return True
        if self.cards or not self.finished:
            return False
        recent = self.match.changes.filter(at__gt=timezone.now() - SECOND_THOUGHTS)
        return not recent.exclude(kind=Change.Kind.SET_UP).exists()

    @property
    def games_count(self) -> bool:
        """Return whether its games give its result, and so count toward players' averages."""
        return self.finished and self.played.games == self.score and self.played.finished

    @property
    def counted_games(self) -> list[GameSheet]:
        """Return the games that count toward players' averages."""
        assert self.event.match_rules is not None
        if not (self.games and self.games_count):
            return []
        return self.games[
            : len(counted_games(self.event.match_rules, (g.state for g in self.games)))
        ]

    def scores_from(self, side: int | None) -> CardScores:
        """Return what that side's captain has reported, if anything."""
        return [score for card in self.cards if card.side == side for score in card.scores]

    def objection_from(self, side: int) -> str:
        return next((card.objection for card in self.cards if card.side == side), "")

    def card_states(self, scores: CardScores) -> list[GameState]:
        rules, points = self.event.rules, self.event.credits.forfeit_points
        return [game_state(rules, Settlement.on_a_card(s), forfeit_points=points) for s in scores]

    def card_score(self, scores: CardScores) -> str:
        assert self.event.match_rules is not None
        return dashed(match_score(self.event.match_rules, self.card_states(scores)).games)

    @cached_property
    def _states(self) -> list[GameState]:
        """Return the games that count.

        After a correction, a match may be won before its last one.
        """
        states: list[GameState] = []
        for game in (game for game in self.games if game.started and not game.void):
            if (
                not self.event.is_league
                and series_winner(self.event.options.best_of, states) is not None
            ):
                break
            states.append(game.state)
        return states

    @property
    def _series_winners(self) -> tuple[int, ...] | None:
        """Return the winning sides, or None if undecided.

        A pair that forfeits a game gives up the match.
        """
        for game in self.games:
            if game.result is not None and game.result.kind in _GIVEN_UP:
                return game.state.winners
        winner = series_winner(self.event.options.best_of, self._states)
        if winner is not None:
            return (winner,)
        may_draw = self.event.options.best_of == 1 and not self.event.is_bracket
        return (0, 1) if may_draw and any(state.finished for state in self._states) else None
