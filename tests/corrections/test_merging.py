import pytest

from league.clubs.queries import likely_duplicates
from league.core.errors import Conflict
from league.core.queries.history import LineSearch, mentioning
from league.corrections.services.merging import merge_players
from league.http.links import link
from league.play.events.queries.entrants import entrants_by_name
from league.play.events.services import entrants
from league.play.standings.services import adjust
from league.publishing.queries.players import profile
from league.text.history_actions import Action
from league.text.mentions import PLAYER, mention
from tests.nights import BY, draw_next, night, settle, sheets, table

THREE = ["Bob", "Cat", "Dan"]


def test_a_name_spelt_another_way_asks_whether_it_is_one_person(club, organiser):
    night(club, ["John Smith"], drawn=0)
    event = night(club, THREE, drawn=0)
    door = link("entrants", event)
    page = organiser.post(door, {"players": "john  smith"})
    assert "will be taken as John Smith" in page.text
    assert event.entrants.count() == 3
    agreed = page.context["form"].agreed
    organiser.post(door, {"players": "john  smith", "agreed": agreed})
    assert "John Smith" in table(event)
    assert club.players.count() == 4


def test_two_of_one_name_may_stand_with_a_label(club):
    event = night(club, ["John Smith", "John Smith (tall)"], drawn=0)
    assert list(table(event)) == ["John Smith", "John Smith (tall)"]


def test_a_merge_keeps_all_results(club):
    first = night(club, ["Margaret", *THREE])
    settle(sheets(first)[0], (10, 4))
    entrants.withdraw(entrants_by_name(first)[-1], by=BY)
    entrants.add_entrants(first, ["Margret"], by=BY)
    settle(sheets(first, draw_next(first))[0], (10, 4))
    settle(sheets(night(club, ["Margret", *THREE]))[0], (10, 4))
    both = sum(table(first)[name]["total"] for name in ("Margaret", "Margret"))

    ((twin, into),) = likely_duplicates(club)
    merge_players(twin, into, by=BY)
    assert (table(first)["Margaret"]["played"], table(first)["Margaret"]["total"]) == (2, both)
    assert profile(club.players.get(name="Margaret")).career.played == 3
    assert club.players.count() == 4


def test_two_who_played_in_one_round_cannot_be_merged(club):
    night(club, 8)
    with pytest.raises(Conflict, match="Ann and Bob both played in round 1 of Tuesday"):
        merge_players(*club.players.all()[:2], by=BY)


def test_a_search_of_the_history_takes_in_what_happens_before_the_lock_is_taken(club):
    settle(sheets(night(club, ["Ann", *THREE]))[0], (10, 4))
    adjust(club.players.get(name="Ann").entries.get(), 1, reason="Best hat", by=BY)
    event, _ = night(club, THREE, drawn=0), night(club, ["Annie"], drawn=0)
    ann, annie = (club.players.get(name=name) for name in ("Ann", "Annie"))
    naming = mentioning([mention(PLAYER, annie.pk)])

    def found(search):
        return {line.action for lines in search.batches() for line in lines}

    def search():
        return LineSearch(club.pk, lambda lines: lines.filter(naming).values_list("pk", flat=True))

    first = search()
    entrants.add_entrants(event, ["Annie"], by=BY)
    assert found(first) == found(search()) != set()
    assert Action.POINTS not in found(first)
    merge_players(ann, annie, by=BY)
    assert Action.POINTS in found(first), "The merge rewrote a line that had been searched."
