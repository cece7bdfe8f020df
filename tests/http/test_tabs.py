"""The organiser's tabs."""

import pytest

from league.http.links import link
from league.models import Member
from tests.nights import night
from tests.pages import Tab
from tests.seasons import season_of
from tests.world import World, routes


def labels(tab, selector):
    return [each.text for each in tab.page.select(selector)]


def test_every_page_for_running_a_club_marks_one_of_five_tabs(club, organiser):
    world, marked = World(club), {}
    for route in routes():
        if route.pattern.startswith("run/<"):
            response = organiser.get(address := world.address(route))
            if response.status_code == 200 and "html" in response["Content-Type"]:
                tab = Tab(organiser, address, response)
                marked[route.name] = labels(tab, ".tabs [aria-current]")
                assert len(labels(tab, ".tabs a")) == 5, route.name
    assert [name for name, tabs in marked.items() if len(tabs) != 1] == []
    assert (marked["named-prizes"], marked["match"]) == (["Results"], ["Matches"])


def test_a_tab_offers_its_pages_in_a_second_row(club, organiser):
    tab = Tab(organiser, link("named-prizes", night(club, 4)))
    assert labels(tab, ".tabs a") == ["Players", "Play", "Results", "Print", "Settings"]
    assert labels(tab, ".pages a") == ["Standings", "Prizes", "History"]
    assert labels(tab, ".pages [aria-current]") == ["Prizes"]


@pytest.mark.parametrize(
    ("page", "offered"),
    [
        (lambda club: link("club", club), ["Home"]),
        (
            lambda club: link("console", night(club, 4)),
            ["Players", "Play", "Scores", "Table codes"],
        ),
        (lambda club: link("week", season_of(club, "WXYZ")), ["Matches"]),
    ],
)
def test_a_scorer_is_offered_only_what_opens(club, organiser, page, offered):
    address = page(club)
    club.members.update(role=Member.Role.SCORER)
    assert labels(Tab(organiser, address), ".tabs a, .pages a") == offered
