"""Results among the other things that a newspaper's column prints."""

import contextlib
import datetime as dt
import textwrap
import time

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from league.readers.records import UnreadableFile
from league.readers.report import Report
from league.readers.typed.newspaper import read_newspaper
from tests.readers.samples import asked, league, nine_games, problems, scores

BOTH = [("Anvil", "Barge", (6, 3)), ("Cart", "Old Drum", (4, 5))]


def any_games(home, away):
    pass


def read(text, check=any_games):
    report = Report("Line")
    matches = read_newspaper(list(enumerate(text.split("\n"), 1)), check, report)
    return [(match.home, match.away, match.games) for match in matches], report.close()


@pytest.mark.parametrize(
    "text",
    [
        "Latest scores: Anvil 6 Barge 3; Cart 4 Old Drum 5.",
        "Week 12 results - Anvil 6, Barge 3, Cart 4, Old Drum 5",
        "Tuesday’s matches were as follows: Anvil 6-3 Barge. Cart 4-5 Old Drum.",
        "RESULTS WEEK 2 ANVIL 6 BARGE 3 / CART 4 OLD DRUM 5",
        "Week 3, Friday, May 7, 2027, Div. 1, Anvil 6, Barge 3, Cart 4, Old Drum 5",
        "21 Jan 2027 Anvil 6 Barge 3\n21/01/2027 Cart 4 Old Drum 5",
        "Anvil 6 Barge 3\nEgg: bye\nCart 4 Old Drum 5",
        "• Anvil 6 Barge 3 • Cart 4 Old Drum 5",
        "Barge 3 at Anvil 6 and Old Drum 5 @ Cart 4",
        "Anvil beat Barge 6-3 at home, while Old Drum won 5-4 at Cart.",
        "Anvil 6 Barge 3; Cart 4 Old\nDrum 5",
        "GW4 Anvil 6 Barge 3\nWeek 5 of 18 Cart 4 Old Drum 5",
    ],
)
def test_a_heading_or_a_way_of_listing_needs_no_warning(text):
    assert (scores(text), league(text).warnings) == (BOTH, ())


@pytest.mark.parametrize(
    "text",
    [
        "Only 2 points part the top 3. It finished Anvil 6 Barge 3, Cart 4 Old Drum 5.",
        "After a slow start, Anvil 6, Barge 3. Cart 4, Old Drum 5. We meet on 4 May at 8.",
        "Anvil 6(2) Barge 3(0), Cart 4 (0 pts) Old Drum 5 (2 pts)",
        "Anvil (holders) 6 (Ann 4, Bob 2), Barge 3\nCart 4-5 Old Drum thanks to Cy",
        "Anvil 6-3 Barge on Monday; Cart 4-5 Old Drum at the Legion",
        "Anvil beat Barge 6-3\nCart lost 5-4 to Old Drum",
        "Plucky Anvil beat Barge 6-3.\nAnvil 6 Barge 3; Cart 4 Old Drum 5",
        "Anvil 6 Barge 3\nTable\n1 Top 5 Club 4 3 1 6\nDivision Two\nCart 4 Old Drum 5",
    ],
)
@pytest.mark.parametrize("check", [nine_games, any_games])
def test_other_words_make_no_name_and_no_match_but_a_warning(text, check):
    matches, warnings = read(text, check)
    assert matches == BOTH
    assert warnings


@pytest.mark.parametrize(
    "text",
    [
        "Last season Barge beat Anvil 5-4.\nAnvil 6 Barge 3; Cart 4 Old Drum 5",
        "Anvil 6 Barge 3 (Egg bye)\nCart 4 Old Drum 5\nTop scores: Ann 5, Bob 4",
        "Anvil 6 Barge 3; Cart 4 Old Drum 5\nTables:\nDivision One\nAnvil 5, Cart 4, Egg 2, Fox 0",
        "Anvil 6 Barge 3\nBest pairs\nAnn 5, Bob 4\n\nCart 4 Old Drum 5",
        "Anvil Win 6-3 Again\nThe shock was Anvil 6 Barge 3.\nAnvil 6 Barge 3; Cart 4 Old Drum 5",
        "Anvil 6 Barge 3; Cart 4 Old Drum 5\nAnvil 9 points, Cart 5, Egg 4",
        "Anvil 6 Barge 3; Cart 4 Old Drum 5. Next week: Barge v Cart",
        "QF1 Anvil 6-3 Barge 2 Points\nSeason 2027 Cart 4-5 Old Drum View Card",
    ],
)
@pytest.mark.parametrize("check", [nine_games, any_games])
def test_other_figures_that_could_be_results_are_asked_about(text, check):
    assert asked(text, check=check)


@pytest.mark.parametrize(
    "name",
    [
        *("Hole in the Wall", "St. Anne's", "R.B.L. Club", "Con. Club", "March Hare"),
        *("Last Night Out", "Wild Card", "7 Stars"),
    ],
)
def test_a_name_may_look_like_a_sentence_or_a_date(name):
    text = f"Results: {name} 6 Anvil 3, Anvil 4-5 {name}."
    assert read(text) == ([(name, "Anvil", (6, 3)), ("Anvil", name, (4, 5))], ())


@pytest.mark.parametrize("name", ["Plucky Barge", "Anvil, Truro", "Friday Anvil", "7th Anvil"])
def test_a_name_that_may_hold_other_words_is_asked_about(name):
    assert problems(read, f"Cart 4 Barge 5\n{name} 6 Egg 3")[0].startswith(f"Line 2: “{name[:5]}")


def test_halves_and_long_matches_are_read_among_words():
    matches, _ = read("Scores: Anvil 4½, Barge 4 1/2. Elsewhere, Cart 35-35 Egg.")
    assert matches == [("Anvil", "Barge", (4.5, 4.5)), ("Cart", "Egg", (35, 35))]


def test_headings_within_a_line_hold_for_what_follows_them():
    text = "In Section A, 7 May 2027: A 6 B 3. 14 May 2027 Section B - C 4 D 5"
    assert [(match.date, match.division) for match in league(text).matches] == [
        (dt.date(2027, 5, 7), "Section A"),
        (dt.date(2027, 5, 14), "Section B"),
    ]


def test_two_results_with_nothing_between_them_are_refused():
    assert "cannot be read" in problems(league, "Anvil 6 Barge 3 Cart 4 Drum 5")[0]


@pytest.mark.parametrize("unit", ["1, ", "(", "a ", "A 6, ", "Week 1 ", "A beat ", "St. ", "9"])
def test_a_very_long_line_takes_little_time(unit):
    started = time.process_time()
    with contextlib.suppress(UnreadableFile):
        read(unit * (30_000 // len(unit)))
    assert time.process_time() - started < 3


TEAMS = ["Anvil", "Barge A", "Route 66", "21 Club", "St. Anne's", "Cart and Horses", "Sun Inn"]
BEFORE = [
    *("", "• ", "Results: ", "Week 4 results - ", "In Division Two, ", "Scores were ", "Div 1 "),
    *("4 March 2027 ", "Fri 5th Nov 2027: ", "It was close at the top. ", "Meanwhile, "),
    *("Only 2 of the 7 games were close: ", "Last night it ended ", "Cup shock! "),
    *("🏆 ", "a) ", "Premier\t"),
]
FORMS = [
    *("{h} {x} {a} {y}", "{h} {x}, {a} {y}", "{h} {x}-{y} {a}", "{h} v {a} {x}-{y}"),
    *("{a} {y} @ {h} {x}", "{a} {y} at {h} {x}", "{h} {x}(2) {a} {y}(0)"),
    *("{h} (H) {x}, {a} {y}", "{a} (away) {y} {h} (home) {x}", "{h} (Div 2) {x} {a} (3rd) {y}"),
    *("{h} (holders) {x}, leaders {a} {y}", "{h} (N) {x} {a} (N) {y}", "{h}....{x} {a}....{y}"),
]
AFTER = [
    *("", ".", " (played early)", " - held over from week 2", ". Well played all.", " on Monday"),
    *(". We next meet on 3 May at 8.", "\nTeam P W L Pts\nRoute 66 4 3 1 6", ", a fine match"),
    *(" 🎉", " @ The Legion", " (2 pts)"),
]
RESULTS = st.tuples(st.permutations(TEAMS), st.integers(0, 9), st.sampled_from(FORMS))


def test_no_noise_makes_a_team_of_other_words_and_most_lines_are_read():
    outcomes = []

    @seed(1)
    @settings(max_examples=250)
    @given(
        st.sampled_from(BEFORE),
        st.lists(RESULTS, min_size=1, max_size=3, unique_by=lambda result: tuple(result[0][:2])),
        st.sampled_from(["; ", ", ", ". ", "\n"]),
        st.sampled_from(AFTER),
    )
    def attempt(before, results, between, after):
        meant = [(teams[0], teams[1], (x, 9 - x)) for teams, x, _ in results]
        typed = [form.format(h=t[0], a=t[1], x=x, y=9 - x) for t, x, form in results]
        try:
            matches, warnings = read(before + between.join(typed) + after, nine_games)
        except UnreadableFile as refusal:
            matches, warnings = [], refusal.problems
        assert set(matches) <= set(meant)
        assert matches == meant or warnings[0].startswith("Line")
        outcomes.append(matches == meant)

    attempt()
    assert sum(outcomes) > 0.9 * len(outcomes)


@seed(1)
@given(st.lists(st.sampled_from([*TEAMS, *BEFORE, *AFTER, *"6½()-,.;:@ v", " beat ", " 6-3 "])))
def test_no_jumble_fails_in_any_way_but_a_refusal(pieces):
    with contextlib.suppress(UnreadableFile):
        read("".join(pieces))


@pytest.mark.parametrize(
    "line", ["From: Dave Rowe <dave@example.org>", "Cards to dave@example.org"]
)
def test_an_email_address_is_no_fixture(line):
    found, warnings = read(f"{line}\nAnvil 6 Barge 3\nOld Drum 5@Cart 4")
    assert (found, warnings) == (BOTH, (f"Line 1: “{line}” is not a result, and is left out.",))


@pytest.mark.parametrize("width", range(24, 60))
@pytest.mark.parametrize("form", ["{} {}, {} {}", "{0} {1}-{3} {2}"])
def test_a_paragraph_may_be_wrapped_at_any_word(form, width):
    played = [("Red Lion", 6, "Old Drum", 3), ("Kings Arms", 4, "White Hart", 5)]
    played += [(away, won, home, lost) for home, won, away, lost in played]
    text = "; ".join(form.format(*match) for match in played) + "."
    found, _ = read(textwrap.fill(text, width, break_on_hyphens=False), nine_games)
    assert found == [(home, away, (won, lost)) for home, won, away, lost in played]


def test_words_that_run_on_are_joined_to_the_next_line():
    assert read("Anvil 6 Barge 3; Kings\nArms 4 Cart 5")[0][1] == ("Kings Arms", "Cart", (4, 5))


def test_figures_in_brackets_are_a_score_only_if_they_could_be_one():
    assert read("Anvil (6) v Barge (3)", nine_games)[0] == BOTH[:1]
    assert "A match is nine games" in problems(read, "Cart (1) v Old Drum (4)", nine_games)[0]


def test_the_rows_of_a_list_are_not_joined_into_a_result():
    assert len(asked("Anvil 6 Barge 3\nCart 24\nOld Drum 20.", check=any_games)) == 2
