"""A club night, in any order."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from league.play.events.services import entrants, events
from league.play.events.services.entrants import Leaving
from league.play.rounds.services import seats
from scoring.standings.credits import Credits, SitOut
from tests.nights import NAMES, night
from tests.stateful.machine import ANY, pick, run
from tests.stateful.room import Room


class Night(Room):
    @initialize(players=st.integers(7, 10), format=st.sampled_from(["random", "winners-move"]))
    def seat_the_room(self, players, format):
        night(self.club, players, 6, format=format, credits=Credits(sit_out=SitOut.NOTHING))

    @rule(name=st.sampled_from(NAMES))
    def arrive(self, name):
        self.do(lambda by: entrants.add_entrants(self.events()[0], [name], by=by), twice=True)

    @rule(who=ANY, how=st.sampled_from(Leaving.values), substitute=st.sampled_from(NAMES[6:]))
    def go_home(self, who, how, substitute):
        self.leave(who, how, substitute)

    @rule(one=ANY, other=ANY)
    def swap_seats(self, one, other):
        (event,) = self.events()
        number = event.rounds.filter(released=True).count()
        two = [pick(event.entrants.all(), index) for index in (one, other)]
        self.do(lambda by: seats.swap(event, number, *two, by=by))

    @rule(finish=st.booleans())
    def finish_or_reopen(self, finish):
        act = events.finish_event if finish else events.reopen_event
        self.do(lambda by: act(self.events()[0], by=by), twice=True)


def test_any_night_keeps_true_standings(db):
    run(Night)
