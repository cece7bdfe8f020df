"""Whatever a reader is given, it returns values or raises `UnreadableFile`."""

from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from league.readers.columns import survey
from league.readers.kinds import FileKind, fields_of
from league.readers.records import UnreadableFile
from league.readers.templates import template
from scoring import PRESETS, preset
from tests.readers.samples import contents, delimited, league, read_games, read_teams, workbook

SAMPLES = [
    "Round,Name,Partner,Opponent 1,Opponent 2,Hand 1,Called 1\n"
    "1,Ann,Bob,Cy,Dev,1,v\n1,Bob,Ann,Cy,Dev,1,\n1,Cy,Dev,Ann,Bob,0,\n1,Dev,Cy,Ann,Bob,0,",
    "Division,Round,Team A,Team B,Points A,Points B\n1,1,Ann,Bob,10,7\n1,1,Ann,Cy,3,10",
    "Date,Home,Away,Score\n21/01/27,Ann,Bob,5-4\nFeb 4,Bob,Cy,9-0",
    "Team,Division,Venue,Capacity,Players\nAnn A,1,Ann,2,Bob & Cy",
    "21 Jan 2027\nSection 1\nAnn 6 Bob 3; Cy v Dev (5-4)\nAnn 2-7 Cy, Bob v Dev postponed",
    "Red Lion;Zoë;O'Neil\nCrown A;Division 1;Crown;2",
    "Side A,Side B,Side C,Hand,Outcome,Reneged,Awarded to,Points A,Reason\n"
    "A,B,C,1,Renege,B,,2,\nA,B,C,,Handicap,,,1,\nA,B,C,,Forfeit,,C,,\nA,,,,Adjustment,,,-1,Late",
    *(delimited(template(kind)) for kind in FileKind),
]
SCRAPS = [*",;\t\n\"'()-/:. 0149²٣½İßxv", "", "Ann", "Bye", "nil", "Total", "0000", "9999", " v "]
WORKBOOKS = [
    workbook([["Home", "Away", "Score"], ["Ann", "Bob", "5-4"]]),
    *(path.read_bytes() for path in sorted(Path(__file__).parent.glob("one-match.*"))),
]
RULES = st.sampled_from([*map(preset, PRESETS), preset("progressive", hands=1)])


@st.composite
def damaged(draw, originals, scraps):
    content = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(content)))
        scrap = draw(scraps)
        end = start + draw(st.sampled_from([0, 1, 3, len(scrap)]))
        content = content[:start] + scrap + content[end:]
    return content


TEXTS = st.binary() | damaged(SAMPLES, st.sampled_from(SCRAPS) | st.text()).map(str.encode)


@settings(max_examples=150)
@given(TEXTS, RULES)
def test_no_text_makes_a_reader_fail_in_any_other_way(data, rules):
    for read in (read_teams, league, lambda data: read_games(data, rules)):
        with suppress(UnreadableFile):
            read(data)
    for kind in (None, *FileKind):
        with suppress(UnreadableFile):
            contents(data, kind, rules=rules)


@settings(max_examples=150)
@given(TEXTS, st.sampled_from(FileKind), st.none() | st.booleans(), st.data())
def test_no_choice_of_columns_makes_a_reader_fail_in_any_other_way(data, kind, headed, choices):
    with suppress(UnreadableFile):
        places = st.sampled_from([column.index for column in survey(data).columns])
        fields = st.sampled_from(["", *fields_of(kind, most=2)])
        contents(data, kind, choices.draw(st.dictionaries(places, fields)), headed=headed)


@settings(max_examples=10)
@given(damaged(WORKBOOKS, st.binary(max_size=4)))
def test_no_damaged_workbook_makes_a_reader_fail_in_any_other_way(data):
    with suppress(UnreadableFile):
        contents(data)
