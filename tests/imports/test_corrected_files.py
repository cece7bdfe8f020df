"""A corrected file changes what it corrects, and nothing is ever counted twice."""

import datetime as dt
import random

import pytest

from league.imports import services as imports
from league.imports.services.likeness import likeness
from league.imports.services.plans import AGAIN
from league.models import Event, Match, MatchResult
from league.play.rounds.queries.fixtures import season_matches
from league.pub_leagues.services import match_cards
from tests.nights import BY, table
from tests.seasons import card, season_of
from tests.uploads import imported, previewed

HEAD = "Date,Home,Away,Score\n"
WEEK_1 = "2027-01-07,Anvil,Barge,6-3\n2027-01-07,Crown,Duke,4-5\n"
WEEK_2 = "2027-01-14,Barge,Crown,7-2\n2027-01-14,Duke,Anvil,1-8\n"
WEEK_3 = "2027-01-21,Anvil,Crown,5-4\n2027-01-21,Barge,Duke,3-6\n"
SWAPPED = "2027-01-21,Anvil,Duke,5-4\n2027-01-21,Crown,Barge,3-6\n"
SEASON = HEAD + WEEK_1 + WEEK_2 + WEEK_3
FIGURES = "Ann,61,48\nBob,52,70\nCat,44,59\nDan,38,41\n"
CARDS = "Name,R1,R2,R3\nAnn,10,8,10\nBob,10,10,4\nCat,6,8,4\nDan,6,10,10\n"


def texts(upload):
    return [each["text"] for each in upload.report["differences"]]


def by_default(club, text, **choices):
    """Import a file with the ticks that its review starts with."""
    differences = previewed(club, text, **choices).report["differences"]
    ticked = [each["id"] for each in differences if not each["loses"]]
    return imported(club, text, apply=ticked, **choices)


def matches(club):
    """Return the season's matches as the rows of a file."""
    return sorted(
        f"{s.date},{s.match.home},{s.match.away},{'-'.join(map(str, s.score))}"
        for s in season_matches(club.seasons.get())
    )


def rows(text):
    return sorted(text.removeprefix(HEAD).splitlines())


def nights():
    return [(str(e.date), table(e)["Ann"]["total"]) for e in Event.objects.order_by("date")]


@pytest.mark.parametrize(
    ("file", "week_3"),
    [
        (HEAD + WEEK_1 + WEEK_2 + SWAPPED, SWAPPED),
        (HEAD + SWAPPED, SWAPPED),
        (HEAD + "2027-01-21,Anvil,Crown,5-4\n", "2027-01-21,Anvil,Crown,5-4\n"),
        (
            SEASON.replace("21,Barge,Duke,3-6", "28,Barge,Duke,2-7"),
            WEEK_3.replace("21,Barge,Duke,3-6", "28,Barge,Duke,2-7"),
        ),
    ],
    ids=["whole season", "one week", "deleted", "date and score"],
)
def test_a_corrected_match_is_one_difference_that_can_be_undone(club, file, week_3):
    imported(club, SEASON)

    (difference,) = by_default(club, file).report["differences"]
    assert matches(club) == rows(SEASON)
    upload = imported(club, file, apply=[difference["id"]])
    assert matches(club) == rows(WEEK_1 + WEEK_2 + week_3)
    assert texts(previewed(club, file)) == []

    imports.undo(upload, by=BY)
    assert matches(club) == rows(SEASON)


def test_a_played_match_takes_its_corrected_date(club):
    imported(club, SEASON)
    corrected = SEASON.replace("2027-01-14,Barge", "2027-01-15,Barge")

    upload = by_default(club, corrected)

    assert upload.report["changed"] == [
        "Barge v Crown was played on 15 January 2027, not 14 January 2027."
    ]
    assert matches(club) == rows(corrected)
    imports.undo(upload, by=BY)
    assert matches(club) == rows(SEASON)


def test_a_result_from_a_night_off_the_list_is_corrected_and_not_counted_twice(club):
    season = season_of(club)
    first, *_ = listed = season_matches(season)
    row = f"{first.date + dt.timedelta(days=1)},{first.match.home},{first.match.away},"
    imported(club, f"{HEAD}{row}6-3", season=season.pk)

    imported(club, f"{HEAD}{row}5-4", season=season.pk, apply=["all"])

    assert [each for each in matches(club) if not each.endswith(",")] == [f"{row}5-4"]
    assert Match.objects.count() == len(listed)


def test_the_whole_season_again_shows_the_results_of_a_week_that_it_lacks(club):
    imported(club, SEASON)
    assert texts(previewed(club, HEAD + WEEK_1 + WEEK_3)) == [
        "14 January 2027: remove the result of Barge v Crown (7–2), which is not in the file.",
        "14 January 2027: remove the result of Duke v Anvil (1–8), which is not in the file.",
    ]


def test_an_opponent_is_corrected_in_a_file_with_no_dates(club):
    def undated(text):
        return "".join(line.split(",", 1)[1] for line in text.splitlines(keepends=True))

    imported(club, undated(SEASON))
    corrected = undated(HEAD + WEEK_1 + WEEK_2 + SWAPPED)
    by_default(club, corrected)
    assert Match.objects.count() == 6

    imported(club, corrected, apply=["all"])

    assert rows(undated("\n".join(matches(club)))) == rows(undated(WEEK_1 + WEEK_2 + SWAPPED))


def test_part_of_a_season_drops_nothing(club):
    head = "Division," + HEAD
    top = "".join(f"Top,{row}\n" for row in rows(SEASON))
    imported(club, head + top + "Low,2027-01-07,Eagle,Fox,5-4\nLow,2027-01-14,Goat,Hart,2-7\n")

    for part in (
        head + top,
        HEAD + WEEK_1,
        HEAD + WEEK_2 + WEEK_3,
        HEAD + "2027-01-28,Barge,Anvil,5-4\n",
        HEAD + "2027-01-07,Hart,Goat,5-4\n",  # a late result
    ):
        report = previewed(club, part).report
        assert (report["problems"], report["differences"]) == ([], [])


def test_a_result_that_filled_the_wrong_fixture_leaves_it_unplayed(club):
    season = season_of(club)
    listed = matches(club)
    right, *others = season_matches(season)
    wrong = next(s for s in others if s.ids[0] == right.ids[0])
    files = [f"{HEAD}{right.date},{s.match.home},{s.match.away},6-3\n" for s in (wrong, right)]
    imported(club, files[0], season=season.pk)
    before = matches(club)

    by_default(club, files[1], season=season.pk)
    assert matches(club) == before
    upload = imported(club, files[1], season=season.pk, apply=["all"])

    assert MatchResult.objects.live().get().match == right.match
    assert [row.removesuffix("6-3") for row in matches(club)] == listed
    imports.undo(upload, by=BY)
    assert matches(club) == before


def test_a_result_from_a_card_is_replaced_and_undo_brings_it_back(club):
    season = season_of(club)
    first, *others = season_matches(season)
    other = next(s.match for s in others if s.ids[0] == first.ids[0])
    match_cards.send_card(first.match, card(6), side=None, by=BY)
    before, row = matches(club), f"{first.date},{other.home},{other.away},5-4"

    upload = imported(club, HEAD + row, season=season.pk, apply=["all"])

    assert [each for each in matches(club) if not each.endswith(",")] == [row]
    assert Match.objects.count() == len(before)
    imports.undo(upload, by=BY)
    assert matches(club) == before


def test_a_corrected_fixture_replaces_the_one_that_was_listed(club):
    fixtures = HEAD + "2099-09-03,Anvil,Barge,\n2099-09-10,Crown,Anvil,\n"
    imported(club, fixtures)
    corrected = fixtures.replace("Anvil,Barge", "Crown,Barge")

    upload = imported(club, corrected, apply=["all"])

    assert upload.report["changed"] == [
        "3 September 2099: replace Anvil v Barge with Crown v Barge."
    ]
    assert matches(club) == rows(corrected)


def test_a_team_that_plays_twice_on_one_date_in_a_file_is_pointed_out(club):
    doubts = previewed(club, HEAD + WEEK_1 + "2027-01-07,Anvil,Eagle,5-4\n").report["doubts"]
    assert "These play more than once on one date: Anvil on 7 January 2027." in doubts


@pytest.mark.parametrize(
    ("before", "after", "figures", "wanted"),
    [
        ("2026-12-03,2026-12-10", "2026-12-03,2026-12-11", FIGURES, [("03", 61), ("11", 48)]),
        ("2026-12-03,2026-12-10", "2026-12-10,2026-12-17", FIGURES, [("10", 61), ("17", 48)]),
        ("Week 1,Week 2", "2026-12-03,2026-12-10", FIGURES, [("03", 61), ("10", 48)]),
        (
            "Week 1 2026-12-03,Week 2 2026-12-10",
            "Week 1 2026-12-03,Week 2 2026-12-11",
            "Ann,61,49\nBob,52,71\nCat,44,60\nDan,38,41\n",
            [("03", 61), ("11", 49)],
        ),
    ],
    ids=["one date", "every date", "dates added", "same week"],
)
def test_a_night_under_a_new_heading_is_moved(club, before, after, figures, wanted):
    imported(club, f"Name,{before}\n{FIGURES}")
    was, corrected = nights(), f"Name,{after}\n{figures}"
    assert previewed(club, corrected).report["added"] == []

    upload = imported(club, corrected, apply=["all"])

    assert nights() == [(f"2026-12-{day}", total) for day, total in wanted]
    assert texts(previewed(club, corrected)) == []
    imports.undo(upload, by=BY)
    assert nights() == was


def test_a_sheet_of_only_new_nights_keeps_the_old_ones(club):
    imported(club, "Name,Week 1 2026-12-03,Week 2 2026-12-10\n" + FIGURES)
    january = "Name,Week 1 2027-01-07,Week 2 2027-01-14\nAnn,50,51\nBob,52,43\nCat,66,59\n"

    imported(club, january, apply=["all"])

    assert [total for _, total in nights()] == [61, 48, 50, 51]


@pytest.mark.parametrize("file", ["Winter.csv", "Winter (2).csv"])
def test_a_small_corrected_night_says_what_it_is_taken_for_and_how_to_overrule_that(club, file):
    imported(club, CARDS)
    corrected = CARDS.replace(",6,", ",7,")

    upload = imported(club, corrected, file=file, apply=["all"])

    assert table(Event.objects.get())["Cat"]["total"] == 19
    assert upload.report["repeats"]
    assert AGAIN in upload.report["doubts"][-1]
    imported(club, CARDS.replace(",6,", ",5,"), file=file, again=True)
    assert Event.objects.count() == 2


def test_next_weeks_night_is_new_though_its_name_its_players_and_its_winners_are_the_same(club):
    imported(club, CARDS)

    upload = imported(club, CARDS.replace(",6,", ",2,").replace(",8,", ",5,").replace(",4", ",9"))

    assert (Event.objects.count(), upload.report["doubts"]) == (2, [])


def test_a_night_is_found_by_its_files_name_after_many_others(club, monkeypatch):
    monkeypatch.setattr("league.imports.services.event_updates.EVENTS_COMPARED", 1)
    imported(club, CARDS)
    imported(club, "Name,R1\nAnn,3\nBob,3\nCat,10\nDan,10\n", file="Spring.csv")

    assert len(texts(previewed(club, CARDS.replace(",6,", ",7,")))) == 2


def played(rng, players, rounds):
    """Return a night of games to 10. Its seating never changes, which is the worst case."""
    scores = {}
    for number in range(rounds):
        seats = random.Random(number).sample(range(players), players)
        for first in range(0, players - 3, 4):
            sides = rng.sample([10, rng.randrange(10)], 2)
            scores |= {(seats[first + n], number): sides[n % 2] for n in range(4)}
    return scores


@pytest.mark.parametrize("players", range(4, 13))
def test_other_nights_are_told_from_corrected_ones(players):
    rng, trials, mistaken = random.Random(players), 300, 0
    for _ in range(trials):
        rounds = rng.randint(4, 10)
        night = played(rng, players, rounds)
        other = likeness(night, played(rng, players, rounds))
        assert not other.is_certain, "So a mistake is never made without a word."
        mistaken += other.is_likely

        slips = rng.sample(sorted(night), rng.randint(1, len(night) // 4))
        corrected = night | {key: (night[key] + rng.randint(1, 10)) % 11 for key in slips}
        assert likeness(night, corrected).is_likely
    assert mistaken <= trials / 100


def test_two_weeks_of_fixtures_can_change_places(club):
    listed = "Date,Home,Away\n{0},Anvil,Barge\n{0},Crown,Duke\n{1},Barge,Crown\n{1},Duke,Anvil\n"
    imported(club, listed.format("2099-01-08", "2099-01-15"))
    by_default(club, listed.format("2099-01-15", "2099-01-08"))
    days = {sheet.match.home.name: sheet.date.day for sheet in season_matches(club.seasons.get())}
    assert days == {"Anvil": 15, "Crown": 15, "Barge": 8, "Duke": 8}
