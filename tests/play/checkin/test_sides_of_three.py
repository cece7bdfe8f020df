"""Fixed sides of three: entering them, making them up at the door, and their files."""

import pytest

from league.core.errors import Invalid
from league.imports.queries.exports import event_file
from league.pairing.formats import KINDS
from league.pairing.options import DrawOptions
from league.play.checkin.queries.fees import fees_due, fees_paid
from league.play.checkin.services import door, sign_ups, walk_ins
from league.play.events.services import entrants
from league.play.games.services import results
from league.readers.export import hand_rows, to_csv
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, NAMES, lone_march, night, settle, sheets, table
from tests.readers.samples import read_games
from tests.real_events.doors import Running
from tests.uploads import imported

SIDES = ["Ann & Bob & Cat", "Aces: Dan & Eve & Fay"]


def threes(club, sides=SIDES, format="round-robin", drawn=0, partners="chosen", **more):
    options = DrawOptions(tables="six", partners=partners)
    return night(club, sides, format=format, options=options, drawn=drawn, **more)


def entered(event):
    return sorted("".join(sorted(p.name[0] for p in e.players)) for e in event.entrants.all())


@pytest.mark.parametrize("format", [key for key, kind in KINDS.items() if kind.side_options])
def test_every_format_for_pairs_seats_them_alternately(club, format):
    (sheet,) = sheets(threes(club, format=format, drawn=1))
    assert sorted([sheet.names[::2], sheet.names[1::2]]) == [NAMES[:3], NAMES[3:6]]


def test_a_side_of_the_wrong_size_is_refused_with_how_to_write_it(club):
    with pytest.raises(Invalid, match=r"not a side of three.*Ann & Bob & Cat"):
        threes(club, ["Ann & Bob"])
    with pytest.raises(Invalid, match="tables of six"):
        threes(club, format="teams")


def test_threes_can_be_drawn_by_lot(club):
    event = threes(club, NAMES[:8], drawn=1, partners="drawn")
    assert sorted(sheets(event)[0].names) == NAMES[:6]


def test_the_door_makes_up_sides_from_ones_and_twos(club):
    event = threes(club, [])
    for name in ("Ann", "Bob & Cat", "Dan & Eve", "Fay & Gus & Hal", "Ida", "Jon"):
        walk_ins.walk_in(event, name, by=BY)
    assert entered(event) == ["ABC", "DEI", "FGH"]
    walk_ins.set_partner(event.sign_ups.get(player__name="Jon"), "Kit", by=BY)
    walk_ins.set_partner(event.sign_ups.get(player__name="Jon"), "Lou", by=BY)
    walk_ins.set_partner(event.sign_ups.get(player__name="Fay"), "", by=BY)
    walk_ins.substitute(event.sign_ups.get(player__name="Ann"), "Max", by=BY)
    assert entered(event) == ["BCM", "DEI", "FGH", "JKL"]


def test_a_newcomer_takes_the_place_and_share_of_one_who_signed_up(api, organiser, club):
    event = threes(club, [], prizes=PrizeRules(fee=1000), sign_up_open=True)
    sign_ups.sign_up(event, "Ann", partner="Bob & Cat", by=BY)
    at_the_door = Running(api, organiser, event).page("entrants")
    assert "With Bob and Cat All here All paid" in at_the_door.text.replace(" Here ", " ")
    at_the_door.press("All paid")
    assert [payment.amount for payment in event.payments.order_by("pk")] == [333, 333, 334]
    door.check_in(event.sign_ups.first(), alone=True, by=BY)
    assert entered(event) == []
    walk_ins.walk_in(event, "Ann & Bob & Dan", by=BY)
    assert entered(event) == ["ABD"]
    assert (fees_paid(event), +fees_due(event)) == ({event.entrants.get().pk: 1000}, {})


def test_a_substitute_takes_one_of_the_three_seats(club):
    event = threes(club, drawn=1)
    entrants.change_pair(event.entrants.first(), "Ann & Bob & Zoe", by=BY)
    assert set(sheets(event)[0].names) == {*NAMES[:6], "Zoe"} - {"Cat"}


def test_they_go_on_to_a_knockout_as_threes(api, organiser, club):
    event = threes(club, drawn=1)
    settle(sheets(event)[0], (10, 4))
    path = f"/api/v1/events/{event.pk}/knockouts/"
    assert api.post(path, {"name": "Final", "through": 2}).status_code == 201
    (final,) = Running(api, organiser).draw(1)
    assert [len(side) for side in final["sides"]] == [3, 3]


def test_their_file_reads_back_with_its_six_seats(club):
    event = threes(club, drawn=1)
    results.add_hands(sheets(event)[0].game, [lone_march(5), lone_march(5)], after=0, by=BY)
    assert [row["total"] for row in table(event).values()] == [10, 0]
    written = event_file(event)
    read = read_games(to_csv(hand_rows(written, event.rules)), event.rules)
    assert (read.games, read.warnings) == (written.games, ())


def test_a_file_of_their_games_is_imported_as_threes(club):
    imported(club, "Side A,Side B,Points A,Points B\nAnn & Bob & Cat,Dan & Eve & Fay,10,4\n")
    event = club.events.get()
    assert (event.side_size, sheets(event)[0].names[::2]) == (3, NAMES[:3])
