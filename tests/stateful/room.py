"""Games at tables, scored every way that they can be, beside a model that only adds up."""

import uuid
from collections import Counter, defaultdict
from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from league.models import Event, Game, Seat, SitOut
from league.money import services as prizes
from league.money.queries.prizes import prizes_of
from league.play.events.services import entrants
from league.play.games.services import hands, results
from league.play.rounds.services import draws, rounds
from league.play.standings import services as standings
from league.play.standings.queries.standings import current_standings
from scoring.standings.prizes import PrizeRules
from tests.nights import lone_march, made, march
from tests.stateful.machine import ANY, Machine, pick

TARGET, FEE = 10, 250
HANDS = {1: made, 2: march, 4: lone_march}
SIDES, POINTS, LOSERS = st.integers(0, 1), st.sampled_from(list(HANDS)), st.integers(0, 9)


class Played(NamedTuple):
    """Each hand is a side and its points. `result` is two totals, or "void"."""

    hands: tuple = ()
    result: tuple | str | None = None

    @property
    def score(self):
        if self.result:
            return (0, 0) if self.result == "void" else self.result
        score = [0, 0]
        for side, points in self.hands:
            score[side] += points if max(score) < TARGET else 0
        return tuple(score)

    @property
    def winner(self):
        return self.score.index(max(self.score)) if max(self.score) >= TARGET else None

    @property
    def over(self):
        return self.result is not None or self.winner is not None


def totals(winner, loser):
    return (loser, TARGET) if winner else (TARGET, loser)


class Room(Machine):
    def events(self):
        return list(Event.objects.filter(club=self.club).order_by("pk"))

    def games(self, **chosen):
        return list(Game.objects.filter(round__released=True, **chosen).order_by("-pk"))

    def played(self, game):
        return self.model.get(game.pk) or Played()

    def set_game(self, game, call, *, twice=True, undo=None, **now):
        sets = {game.pk: self.played(game)._replace(**now)}
        self.model.setdefault(game.pk, Played())
        return self.do(call, sets, twice=twice, undo=undo)

    def settle(self, game, score):
        seen = game.revision
        call = lambda by: results.enter_totals(game, score, seen=seen, by=by)  # noqa: E731
        return self.set_game(game, call, result=score)

    def draw(self):
        event = self.events()[-1]
        number = event.rounds.filter(released=True).count() + 1
        self.do(lambda by: draws.request_round(event, number, by=by), twice=True)

    @rule(winners=st.lists(SIDES, min_size=3, max_size=3), loser=LOSERS)
    def finish_the_round_and_draw_the_next(self, winners, loser):
        for number, game in enumerate(self.games()):
            if not self.played(game).over:
                self.settle(game, totals(pick(winners, number), (loser + number) % TARGET))
        self.draw()

    @rule(which=ANY, side=SIDES, points=POINTS)
    def score_a_hand(self, which, side, points):
        if game := pick([g for g in self.games() if not self.played(g).over], which):
            before, key = self.played(game).hands, uuid.uuid4().hex
            write = {"number": len(before) + 1, "key": key}
            self.set_game(
                game,
                lambda by: hands.record_hand(game, HANDS[points](side), **write, by=by),
                hands=(*before, (side, points)),
            )

    @rule(which=ANY, number=ANY, side=SIDES, points=st.none() | POINTS)
    def correct_a_hand(self, which, number, side, points):
        if game := pick([g for g in self.games() if self.played(g).hands], which):
            before = self.played(game).hands
            at, hand = number % len(before), points and HANDS[points](side)
            now = (*before[:at], *([(side, points)] if points else []), *before[at + 1 :])
            if now != before:
                self.set_game(
                    game,
                    lambda by: results.correct_hand(game, at + 1, hand, was=None, by=by),
                    twice=False,
                    hands=now,
                    result=None,
                )

    @rule(which=ANY, winner=SIDES, loser=LOSERS)
    def type_or_correct_the_totals(self, which, winner, loser):
        if game := pick(self.games(), which):
            self.settle(game, totals(winner, loser))

    @rule(which=ANY, void=st.booleans())
    def void_or_clear_a_result(self, which, void):
        if game := pick(self.games(), which):
            seen = game.revision
            if void:
                call = lambda by: results.end_game(game, "void", seen=seen, by=by)  # noqa: E731
            else:
                call = lambda by: results.clear_result(game, seen=seen, by=by)  # noqa: E731
            self.set_game(game, call, result="void" if void else None)

    @rule(which=ANY, first=LOSERS, second=LOSERS)
    def send_totals_from_an_old_tab(self, which, first, second):
        game, opened = pick(self.games(), which), self.last_line()
        if game and self.settle(game, totals(0, first)) and self.last_line() > opened:
            self.seen = opened
            assert not self.settle(Game.objects.get(pk=game.pk), totals(1, second))
            self.seen = None

    @rule()
    def take_back_the_round(self):
        event = self.events()[-1]
        number = event.rounds.filter(released=True).count()
        self.do(lambda by: rounds.take_back(event, number, by=by))

    @rule(who=ANY, points=st.sampled_from([-3, 2]))
    def give_or_take_points(self, who, points):
        if entrant := pick(self.events()[0].entrants.all(), who):
            sets = {("points", entrant.pk, self.last_line()): points}
            self.do(lambda by: standings.adjust(entrant, points, reason="Why", by=by), sets)

    def leave(self, who, how, substitute):
        entrant = pick(self.events()[-1].entrants.filter(withdrawn=False), who)
        if entrant is None:
            return
        ended = {}
        for seat in entrant.seats.filter(game__round__released=True):
            if how in ("forfeit", "void") and not self.played(seat.game).over:
                result = "void" if how == "void" else totals(1 - seat.position % 2, 0)
                ended[seat.game_id] = self.played(seat.game)._replace(result=result)
        before = {pk: self.model.get(pk) for pk in ended}

        def undo():
            """A forfeit goes with the departure, unless its game has been touched since."""
            later = self.club.changes.filter(pk__gt=last).values_list("game", flat=True)
            return {pk: was for pk, was in before.items() if pk not in later}

        choice = {"game": how, "substitute": substitute}
        self.do(lambda by: entrants.withdraw(entrant, **choice, by=by), ended, undo=undo)
        last = self.last_line()

    @rule(payers=st.integers(0, 9), kept=st.sampled_from([0, 15]))
    def take_the_fees(self, payers, kept):
        event = self.events()[0]
        paid = list(event.entrants.values_list("pk", flat=True))[:payers]
        rules = PrizeRules(fee=FEE, kept=kept, round_to=100)
        self.do(lambda by: prizes.set_prizes(event, rules, paid=paid, by=by), {"paid": len(paid)})

    @invariant()
    def the_money_adds_up(self):
        if sums := prizes_of(self.events()[0], private=True):
            won = sum(prize["amount"] * len(prize["winners"]) for prize in sums["prizes"])
            assert sums["takings"] == FEE * self.model["paid"]
            assert sums["kept"] + won + sums["left_over"] == sums["takings"]
            assert sums["left_over"] >= 0

    @invariant()
    def nobody_is_in_two_places(self):
        places = defaultdict(set)
        for seat in Seat.objects.select_related("game"):
            if self.played(game := seat.game).result != "void":
                places[game.round_id, "player", seat.player_id].add(game.table_id)
                places[game.round_id, "entrant", seat.entrant_id].add(game.table_id)
        assert all(len(tables) == 1 for tables in places.values())
        resting = SitOut.objects.values_list("round", "entrant")
        assert not any((round_, "entrant", entrant) in places for round_, entrant in resting)

    @invariant()
    def the_standings_are_the_models(self):
        event, figures = self.events()[0], defaultdict(Counter)
        seats = Seat.objects.filter(game__round__event=event)
        for game, entrant, side in {(s.game_id, s.entrant_id, s.position % 2) for s in seats}:
            played = self.played(Game(pk=game))
            figures[entrant].update(
                total=played.score[side],
                played=played.winner is not None,
                won=played.winner == side,
            )
        for key, points in self.model.items():
            if isinstance(key, tuple) and points:
                figures[key[1]]["total"] += points
        rows = {row["entrant"]: row["figures"] for row in current_standings(event)["rows"]}
        assert {pk for pk, own in figures.items() if any(own.values())} <= rows.keys()
        for entrant, row in rows.items():
            names = ("total", "played", "won")
            assert [row[name] for name in names] == [figures[entrant][name] for name in names]
