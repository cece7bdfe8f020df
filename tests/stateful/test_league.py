"""A league with a cup, in any order."""

import datetime as dt
from collections import Counter, defaultdict

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from league.models import Event, Match, Season
from league.play.games.queries.matches import match_sheet, match_sheets
from league.play.rounds.queries.brackets import bracket_view
from league.play.rounds.services import draws, rounds
from league.play.standings import services as standings
from league.play.standings.queries.standings import current_standings
from league.pub_leagues.services import match_cards, matches, seasons, teams
from league.stages.services.cups import start_cup
from tests.nights import BY
from tests.seasons import FIRST_NIGHT, card, season_of
from tests.stateful.machine import ANY, Machine, pick, run

WINS, SIDES = st.integers(0, 9), st.integers(0, 1)


class League(Machine):
    """The model has the games that the home team won: by the secretary's word, and by a card."""

    @initialize(names=st.sampled_from(["ABCD", "ABCDE"]))
    def start_the_season(self, names):
        self.played_on = {}
        season = season_of(self.club, names)
        start_cup(season, name="Cup", date=FIRST_NIGHT + dt.timedelta(1), by=BY)
        draws.request_round(self.cup, 1, by=BY)

    @property
    def season(self):
        return Season.objects.get()

    @property
    def division(self):
        return Event.objects.get(format="league")

    @property
    def cup(self):
        return Event.objects.get(format="knockout")

    def match(self, which):
        """Half are the cup's, and the rest come from a few, so that acts meet each other."""
        event = self.cup if which % 2 else self.division
        listed = Match.objects.filter(round__event=event, round__released=True)
        return pick(listed.order_by("round__number", "pk")[:6], which // 2)

    def home_wins(self, match):
        ruled = self.model.get(("ruled", match.pk))
        return self.model.get(("carded", match.pk)) if ruled is None else ruled

    @rule(which=ANY, wins=WINS)
    def enter_or_correct_a_result(self, which, wins):
        if match := self.match(which):
            games, seen = (wins, 9 - wins), match.revision
            sets = {("ruled", match.pk): wins}
            self.do(
                lambda by: matches.enter_score(match, games, seen=seen, by=by), sets, twice=True
            )

    @rule(which=ANY, winner=SIDES)
    def award_a_walkover(self, which, winner):
        if match := self.match(which):
            sets, seen = {("ruled", match.pk): 0 if winner else 9}, match.revision
            self.do(
                lambda by: matches.award_match(match, winner, seen=seen, by=by), sets, twice=True
            )

    @rule(which=ANY, wins=WINS, theirs=st.none() | WINS)
    def send_both_captains_cards(self, which, wins, theirs):
        match = self.match(which)
        for side, own in enumerate((wins, wins if theirs is None else theirs) if match else ()):
            agree = match_sheet(match).scores_from(1 - side) == card(own)
            self.do(
                lambda by, side=side, own=own: match_cards.send_card(
                    match, card(own), side=side, by=by
                ),
                {("carded", match.pk): own} if agree else {},
                twice=True,
            )

    @rule(which=ANY)
    def reopen(self, which):
        if match := self.match(which):
            ruled = self.model.get(("ruled", match.pk)) is not None
            sets, seen = {("ruled" if ruled else "carded", match.pk): None}, match.revision
            self.do(lambda by: matches.reopen_match(match, seen=seen, by=by), sets)

    @rule(which=ANY, days=st.none() | st.sampled_from([1, 7, 14, 43, 70]))
    def move_a_match(self, which, days):
        if match := self.match(which):
            date = days and FIRST_NIGHT + dt.timedelta(days)
            self.do(lambda by: matches.reschedule(match, date, by=by), twice=True)

    @rule(week=st.integers(1, 4))
    def lose_a_week_or_have_it_back(self, week):
        off = set(self.season.dates_off) ^ {FIRST_NIGHT + dt.timedelta(weeks=week)}
        played = {
            m: match_sheet(m).date for m in Match.objects.all() if self.home_wins(m) is not None
        }
        self.do(lambda by: seasons.update_season(self.season, weeks_off=off, by=by), twice=True)
        assert {match: match_sheet(match).date for match in played} == played

    @rule(who=ANY)
    def withdraw_or_come_back(self, who):
        entrant = pick(self.division.entrants.all(), who)
        key = ("gone", entrant.pk)
        act = teams.reinstate_team if self.model.get(key) else teams.withdraw_team
        self.do(lambda by: act(entrant.team, by=by), {key: not self.model.get(key)}, twice=True)

    @rule(who=ANY)
    def deduct_points(self, who):
        entrant = pick(self.division.entrants.all(), who)
        sets = {("points", entrant.pk, self.last_line()): -2}
        self.do(lambda by: standings.adjust(entrant, -2, reason="Late", by=by), sets)

    @rule(wins=WINS)
    def play_the_cups_round_and_draw_the_next(self, wins):
        for index in range(3):
            if (match := self.match(2 * index + 1)) and self.home_wins(match) is None:
                self.enter_or_correct_a_result(2 * index + 1, wins)
        number = self.cup.rounds.filter(released=True).count() + 1
        self.do(lambda by: draws.request_round(self.cup, number, by=by), twice=True)
        date = FIRST_NIGHT + dt.timedelta(1, weeks=number)
        self.do(lambda by: rounds.set_date(self.cup, number, date, by=by), twice=True)

    @invariant()
    def the_table_is_the_models(self):
        figures = defaultdict(Counter)
        here = {e.pk for e in self.division.entrants.all() if not self.model.get(("gone", e.pk))}
        for match in Match.objects.filter(home__in=here, away__in=here):
            if (wins := self.home_wins(match)) is not None:
                for team, games in ((match.home_id, wins), (match.away_id, 9 - wins)):
                    figures[team].update(played=1, games_for=games, league_points=2 * (games > 4))
        for (kind, team, *_), points in self.model.items():
            if kind == "points" and points:
                figures[team]["league_points"] += points
        names = ("played", "games_for", "league_points")
        rows = current_standings(self.division)["rows"]
        assert {row["entrant"]: [row["figures"][name] for name in names] for row in rows} == {
            team: [figures[team][name] for name in names] for team in here
        }

    @invariant()
    def no_team_has_two_matches_to_play_on_a_night(self):
        sheets = [s for e in Event.objects.all() for s in match_sheets(e, round__released=True)]
        due = [sheet for sheet in sheets if sheet.date and sheet.outstanding]
        nights = Counter((sheet.date, side.team_id) for sheet in due for side in sheet.sides)
        assert max(nights.values(), default=0) <= 1

    @invariant()
    def nobody_who_has_lost_goes_on_in_the_cup(self):
        out = set()
        for match in Match.objects.filter(round__event=self.cup).order_by("round__number"):
            assert not {match.home_id, match.away_id} & out
            if (wins := self.home_wins(match)) is not None:
                out.add(match.away_id if wins > 4 else match.home_id)
        champion = (bracket_view(self.cup) or {}).get("champion")
        assert champion is None or champion.pk not in out


@pytest.mark.long
def test_any_league_agrees_with_its_results(db):
    run(League)
