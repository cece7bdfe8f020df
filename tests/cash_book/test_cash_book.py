"""The cash book: its pages, its API and its workbook."""

import datetime as dt
import io

import pytest
from python_calamine import CalamineWorkbook

from league.cash_book import services
from league.clubs.services import clubs
from league.http.links import link
from league.models import Charge, Payment
from league.money.payouts import settle_up
from league.money.services import name_prizes, set_prizes
from league.play.checkin.services import door, walk_ins
from league.play.events.services import events
from scoring.standings.named_prizes import NamedPrize, WonBy
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, night, settle, sheets
from tests.pages import Tab

BOOK = "/api/v1/cash-book/"
DOOR = Payment.Tariff.AT_THE_DOOR


@pytest.fixture
def players(club):
    night(club, drawn=0)
    return {player.full_name: player.pk for player in club.players.all()}


def rows(tab):
    return [" ".join(row.get_text(" ").split()) for row in tab.page.select("tbody tr")]


def owing(api):
    return {row["name"]: row["owes"] for row in api.get("/api/v1/balances/").json()}


def test_a_club_with_no_entry_has_only_a_link_in_its_settings(club, organiser, players):
    def links(page):
        found = Tab(organiser, link(page, club)).page
        return len(found.select(f'a[href="{link("cash-book", club)}"]'))

    assert (links("club"), links("players"), links("club-settings")) == (0, 0, 1)
    services.add_entry(club, "raffle", 100, by=BY)
    assert links("club") == 1


def test_a_night_is_one_line_that_opens_its_payments(club, organiser):
    event = night(club, [], drawn=0, prizes=PrizeRules(fee=300))
    for name in ("Ann", "Bob"):
        door.set_paid(row := walk_ins.walk_in(event, name, by=BY), DOOR, by=BY)
    door.set_paid(row, "", by=BY)
    Payment.objects.update(at=dt.datetime(2026, 7, 1, 18, 30, tzinfo=dt.UTC))
    book = Tab(organiser, f"{link('cash-book', club)}?year=2026")
    _, line, _ = rows(book)
    assert line.startswith("1 Jul Tuesday")
    assert line.endswith("£6.00 £3.00 £3.00")
    assert rows(Tab(organiser, book.page.select_one("tbody a")["href"])) == [
        "Ann Entry fee · 1 Jul 2026, 19:30 · recorded by Owner £3.00",
        "Bob Entry fee · 1 Jul 2026, 19:30 · recorded by Owner £3.00",
        "Bob Entry fee given back · 1 Jul 2026, 19:30 · recorded by Owner −£3.00",
    ]


def test_a_jackpot_is_part_of_what_is_held_and_prizes_count_once_handed_over(club, organiser, api):
    event = night(club, rounds=1, prizes=PrizeRules(fee=500, places=1))
    jackpot = NamedPrize(title="Perfect hand", won_by=WonBy.CHOSEN, amount=400, rolls_over=True)
    name_prizes(event, [jackpot], by=BY)
    paid = list(event.entrants.values_list("pk", flat=True))
    set_prizes(event, event.prizes, paid=paid, by=BY)
    settle(sheets(event)[0], (10, 4))
    events.finish_event(event, by=BY)
    assert "No prizes handed over" in Tab(organiser, link("cash-book", club)).text

    settle_up(event, by=BY)

    book = api.get(BOOK).json()
    assert (book["taken"], book["paid_out"], book["held"]) == (2000, 1600, 400)
    assert book["jackpots"] == {"Perfect hand": 400}
    page = Tab(organiser, link("cash-book", club)).text
    assert "£4.00 is put by for the jackpot “Perfect hand”" in page
    assert "No prizes handed over" not in page


def test_a_period_runs_by_the_clubs_clock_and_brings_the_balance_forward(club, api):
    clubs.update_club(club, time_zone="America/Toronto", by=BY)
    late = services.add_entry(club, "raffle", 5000, by=BY)
    Payment.objects.filter(pk=late.pk).update(at=dt.datetime(2025, 1, 1, 3, tzinfo=dt.UTC))
    for date in (dt.date(2025, 1, 1), dt.date(2025, 12, 31), dt.date(2026, 1, 1)):
        services.add_entry(club, "expense", 700, note="Room", date=date, by=BY)
    year = api.get(BOOK, {"year": 2025}).json()
    assert (year["brought_forward"], year["carried_forward"], year["held"]) == (5000, 3600, 2900)
    assert [line["balance"] for line in year["lines"]] == [4300, 3600]
    days = api.get(BOOK, {"start": "2025-12-31", "end": "2026-01-01"}).json()
    assert (days["brought_forward"], days["paid_out"]) == (4300, 1400)


@pytest.mark.parametrize(
    ("dates", "reason"),
    [
        ("year=99999", "Give a year from"),
        ("end=9999-12-31", "Give a year from"),
        ("start=2026-02-01&end=2026-01-01", "before the first"),
    ],
)
def test_impossible_dates_are_explained(club, organiser, api, dates, reason):
    for page in ("cash-book", "cash-workbook"):
        assert reason in Tab(organiser, f"{link(page, club)}?{dates}").text
    assert reason in api.get(f"{BOOK}?{dates}").json()["detail"]


def test_a_wrong_entry_is_undone_from_the_history_whatever_came_after(club, organiser, api):
    form = Tab(organiser, link("new-cash-entry", club))
    typed = {"kind": "expense", "note": "Cards"}
    assert "like 12 or 12.50" in form.press("Record it", amount="12,50", **typed).text
    form = Tab(organiser, link("new-cash-entry", club))
    assert "holds −£1,250.00" in form.press("Record it", amount="£1,250", **typed).text
    services.add_entry(club, "raffle", 900, by=BY)
    night(club)
    Tab(organiser, link("club-history", club)).press("Undo: £1,250.00 was paid out: Cards")
    assert api.get(BOOK).json()["held"] == 900


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("amount", {"amount": 0}),
        ("amount", {"amount": 10**12}),
        ("kind", {"kind": "fee"}),
        ("note", {"kind": "expense"}),
        ("note", {"note": "x" * 301}),
        ("player", {"kind": "dues"}),
        ("date", {"date": "2999-01-01"}),
        ("date", {"date": "0001-01-01"}),
    ],
)
def test_a_bad_entry_names_its_fault(api, field, wrong):
    answer = api.post(BOOK, {"kind": "raffle", "amount": 100} | wrong, format="json")
    assert answer.status_code == 400
    assert field in answer.json()
    assert not Payment.objects.exists()


def test_another_clubs_player_is_neither_charged_nor_credited(api, players):
    stranger = night(clubs.create_club("The Globe", owner=None), drawn=0).club.players.first().pk
    charge = {"players": [players["Ann"], stranger], "amount": 100, "note": "Dues"}
    assert api.post("/api/v1/charges/", charge, format="json").status_code == 400
    dues = {"kind": "dues", "amount": 100, "player": stranger}
    assert api.post(BOOK, dues, format="json").status_code == 400
    assert not Charge.objects.exists()
    assert not Payment.objects.exists()


def test_a_balance_is_the_charges_less_the_dues_paid(club, organiser, api, players):
    ann, bob = players["Ann"], players["Bob"]
    form = Tab(organiser, link("new-charge", club))
    form.press("Charge them", note="Dues", amount="10", players=[ann, bob])
    services.charge(club, [bob], 2000, "Missed a night", by=BY)
    services.add_entry(club, "raffle", 500, player=bob, by=BY)
    assert api.get(BOOK).json()["held"] == 500
    assert owing(api) == {"Ann": 1000, "Bob": 3000}

    Tab(organiser, link("member-balance", club, ann)).press("Record the payment")
    Tab(organiser, link("member-balance", club, bob)).press("Record the payment", amount="15")
    Tab(organiser, link("member-balance", club, bob)).press("Cancel the charge for Missed")
    assert "Ann Paid up Bob £5.00 in credit" in Tab(organiser, link("balances", club)).text
    assert api.get(BOOK).json()["held"] == 3000


def test_charging_everyone_asks_about_those_who_were_charged_before(club, organiser, api, players):
    services.charge(club, [players["Ann"]], 1000, "Dues", by=BY)
    form = Tab(organiser, link("new-charge", club))
    asked = form.press("Charge them", note="Dues", amount="10", players=list(players.values()))
    assert "Ann was charged for “Dues”" in asked.text
    assert owing(api) == {"Ann": 1000}
    asked.press("Go ahead")
    assert owing(api) == {"Ann": 2000, "Bob": 1000, "Cat": 1000, "Dan": 1000}


def test_the_workbook_has_amounts_as_numbers_and_typed_text_as_text(club, organiser, players):
    date, formula = dt.date(2026, 3, 1), "=SUM(1,2)"
    services.add_entry(club, "income", 1250, note=formula, date=date, by=BY)
    services.charge(club, [players["Ann"]], 1000, formula, date=date, by=BY)
    services.add_entry(club, "dues", 1000, player=players["Ann"], by=BY)
    download = organiser.get(link("cash-workbook", club), {"start": date, "end": date})
    file = CalamineWorkbook.from_filelike(io.BytesIO(download.content))
    book = {
        name: file.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in file.sheet_names
    }
    headings, _, line, _ = book["Cash book"]
    assert headings[3:] == ["In (£)", "Out (£)", "Balance (£)"]
    assert line == [date, formula, "Other money in", 12.5, 0, 12.5]
    assert book["Payments"][1][2] == book["Charges"][1][2] == formula
    assert book["Balances"][1:] == [["Ann", 10, 0, 10]]
