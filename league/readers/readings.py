"""Every way to read one typed result.

Names may hold digits, so “Route 66 2 7 Top 10” has no single grammar. This module offers
all the readings, and leaves the choice to one who knows the league's scores and teams.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from league.readers.cells import DASH, GAMES, NO_RESULT, games_won
from league.readers.typed.labels import is_plain, is_table_row
from league.readers.typed.words import EPITHET, HEADING, WEEKDAY, bare_name, is_name

MAX_LENGTH = 300

_MOST_NUMBERS = 12
_NUMBER = re.compile(rf"(?<![^\s,(])(?:{GAMES}|nil)(?![^\s,.)*!]|\.\d)", re.IGNORECASE)
_DASHED = re.compile(
    rf"(?<![^\s,])\(?({GAMES}|nil) ?(?:{DASH}|:(?![0-5]\d)| (?:vs?\.?|x) )"
    rf" ?({GAMES}|nil)\)?(?![^\s,.*!])",
    re.IGNORECASE,
)
_VERSUS = re.compile(r" (?:vs?\.?|versus|@) ", re.IGNORECASE)
_PARTED = re.compile(rf" (?:at|{DASH}) ")
_LINK = re.compile(
    r"(?:(?P<visiting>@|(?:away )?at(?! home)|away to)"
    r"|at home to|hosted|beat|bt|d(?:ef)?\.|over|lost to) "
)
_SCORE = rf"\(?(?P<one>{GAMES}|nil) ?(?:{DASH}|(?:games )?to) ?(?P<other>{GAMES}|nil)(?!\w)\)?"
_BEAT = (
    r"beat|bt|def\.?|defeated|thrashed|hammered|whitewashed|overcame|pipped|edged(?: out)?|saw off"
)
_VERB = r"(?P<verb>won|lost|drew|went down)"
_WHERE = r"(?P<where>(?:at home |away )?(?:at|to|against|with|over))"
_WHEN = rf"(?:on|last) (?:{WEEKDAY}|night)"
_SECOND = rf"(?P<second>.+?)(?P<aside> at home| away| {_WHEN})?,? (?:by )?{_SCORE}"
_TOLD = [
    re.compile(rf"(?P<first>.+?) {form}(?P<rest>.*)", re.IGNORECASE)
    for form in (
        rf"(?P<verb>{_BEAT})(?P<where>) {_SECOND}",
        rf"{_VERB} {_WHERE} {_SECOND}",
        rf"{_VERB} {_SCORE} {_WHERE} (?P<second>.+?)(?=[,.]?$| {_WHEN}| at home| away)(?P<aside>)",
    )
]
# In “Barge (A) (H)”, only the last is the ground.
_GROUND = re.compile(r" ?[(\[](?:at )?(h|a|home|away)[)\]](?! ?[(\[][ha])", re.IGNORECASE)
# Points, a place, a division or a record: Crown 6(2), Crown (3rd) 6, Crown (4-1) 6.
_FIGURES = re.compile(
    rf" ?[(\[{{](?!{GAMES} ?{DASH} ?{GAMES}\)(?! \d))[^()\[\]{{}}]*[\d½][^()\[\]{{}}]*[)\]}}]"
)
_BRACKETED_SCORES = re.compile(rf"([^()]+) \(({GAMES})\) vs?\.? ([^()]+) \(({GAMES})\)\.?")
# A bracket of words after a score, or one before it that is no name's: Crown (holders) 6 (Ann 3).
_REMARK = re.compile(
    r"(?<=[\d½]) ?\((?=[^()]*[A-Za-z]{2}|[A-Z]\) \D)(?!nil)[^()]*\)"
    rf"| \((?:(?!nil)[a-z][^()]+|(?i:[nwl]|neutral|won|lost|{EPITHET}))\)(?= [\d½v])"
    r"|(?:^| )\S*[A-Za-z]\d*@[\w-]+\.[a-z]{2}\S*"  # or an email address
)
_NO_RESULT = re.compile(rf"[ ,:]\(?(?:match )?(?:{NO_RESULT})(?![^\s,.)])", re.IGNORECASE)
_POSTPONED = re.compile(rf"(.+?) P ?{DASH} ?P (.+)|(.+?) P,? (.+) P\.?", re.IGNORECASE)
_NOTE = re.compile(
    rf"""
    \ [(\[](?![A-Za-z][)\]])                # a bracket that holds more than a team's letter
    | \ {DASH}+\ | — | [,:!]\ | \* | !$ | \ (?=F/?T$|@)
    | \ (?=\d\d?(?:[.:]\d\d|\ ?pm))          # a time of day
    | \ (?:(?:in|on|for)\ (?:the\ )?)?(?=(?i-x:{HEADING.pattern}))
    | \ (?:in|on|for)\ (?:the\ )?(?=(?i:{WEEKDAY}|cup|final|league)\b)
    | (?<!Inn)\ (?=at\ )
    # Lower case, but not that of Horse and groom, Hole in the Wall or Ship inn.
    | (?<!\ and)(?<!\ of)(?<!\ the)\ (?=[a-z]{{2}}|a\ [a-z])
      (?!(?:and|of|the|in|on|at|de|la|upon)\ (?:the\ )?[A-Z])
      (?!(?:and|of|the)\ \w+$|(?:inn|arms|club|head|lion)\b)
    """,
    re.VERBOSE,
)
_TRIMMED = " ,.:-–—|"


@dataclass(frozen=True, slots=True)
class Reading:
    """`strain` counts what is unusual in it: the lower, the likelier.

    `told` marks a sentence, like “Crown beat Globe 6-3”. `doubt` is what had to be assumed.
    """

    home: str
    away: str
    games: tuple[float, float] | None
    note: str = ""
    strain: int = 0
    told: bool = False
    doubt: str = ""

    def reversed(self) -> "Reading":
        games = self.games and (self.games[1], self.games[0])
        return replace(self, home=self.away, away=self.home, games=games)

    @property
    def is_prose(self) -> bool:
        """Whether its names read like pieces of a sentence: “Next meeting on”, “October at”."""
        names = [name for name in (self.home, self.away) if not name.islower()]
        return bool(names) and (len(names) == 1 or any(n.split()[-1].islower() for n in names))


def readings(text: str) -> list[Reading]:
    return list(_remembered(text)) if len(text) <= MAX_LENGTH else []


@lru_cache(maxsize=256)  # finding where a result starts and ends asks about it several times
def _remembered(text: str) -> tuple[Reading, ...]:
    if is_table_row(text) and not _VERSUS.search(text):
        return ()
    if found := _BRACKETED_SCORES.fullmatch(text):
        home, one, away, other = found.groups()
        doubt = "is read as a result, though the figures could be seeds or points"
        either = [replace(r, doubt=doubt) for r in _in_any_form(f"{home} {one}-{other} {away}")]
        return (*either, *(_noted(r, [one, other]) for r in _in_any_form(f"{home} v {away}")))
    if figures := _FIGURES.findall(text):
        bare = [_noted(r, figures) for r in _in_any_form(_FIGURES.sub("", text)) if r.games]
        # Only with a space before them can they be the score: Team 1 (6) Team 2 (3).
        rivals = [r for r in _in_any_form(text) if not (r.note or "(" in r.home + r.away)]
        if bare:
            return (*bare, *(replace(r, strain=r.strain + 1) for r in rivals if " " in figures[0]))
    return tuple(_in_any_form(text))


def _in_any_form(text: str) -> list[Reading]:
    marks = sorted(_GROUND.finditer(text), key=lambda mark: mark[1].lower(), reverse=True)
    # By itself, (A) is more often a team's letter.
    if [mark[1].lower() for mark in marks] not in ([], ["a"], ["a", "a"], ["h", "h"]):
        bare = _in_any_form(_GROUND.sub("", text))
        return [_on_its_ground(reading, marks) for reading in bare]
    remarks, text = _REMARK.findall(text), re.sub(" ?@ ?", " @ ", _REMARK.sub("", text))
    if len(_NUMBER.findall(text)) > _MOST_NUMBERS:
        return []
    for form in (_called_off, _told, _scored, _fixture):
        if found := [r for r in form(text) if is_name(r.home) and is_name(r.away)]:
            return [_noted(reading, remarks) for reading in found]
    return []


def _on_its_ground(reading: Reading, marks: list[re.Match[str]]) -> Reading:
    """The first mark is of the team that is named last before it, and says where that played."""
    mark = marks[0]
    before = _GROUND.sub("", mark.string[: mark.start()])
    ends = {n: before.rfind(n) + len(n) for n in (reading.home, reading.away) if n in before}
    marked = max(ends, key=lambda name: (ends[name], len(name)), default=reading.home)
    if not re.fullmatch(rf"\W*{GAMES}?", before[ends.get(marked, 0) :]):
        return _noted(reading, [mark[0]])  # it is in a remark, and may be of anything
    if (marked == reading.home) != (mark[1][0] in "Hh"):
        reading = reading.reversed()
    is_plain_enough = bool(marks[1:] or mark[1][1:])
    doubt = f"is read with {marked} at home. For a team called {marked} H, leave out the brackets"
    return replace(reading, doubt="" if is_plain_enough else doubt)


def _noted(reading: Reading, remarks: list[str]) -> Reading:
    notes = [note.strip(" ()[]{}") for note in (*remarks, reading.note) if note]
    return replace(reading, note=", ".join(notes)) if remarks else reading


def _told(text: str) -> Iterator[Reading]:
    """A sentence that goes on to say more is a report, and may be of any match at any time."""
    for told in filter(None, (form.fullmatch(text) for form in _TOLD)):
        verb, where = told["verb"].lower(), told["where"].lower()
        rest = f"{told['aside'] or ''} {told['rest']}".lower()
        if not is_plain(re.sub("at home|away", "", rest)):
            continue
        reading = _reading(told["first"], told["second"], (told["one"], told["other"]), "")
        low, high = sorted(reading.games or ())
        if (verb == "drew") != (low == high):
            continue
        games = (low, high) if verb in ("lost", "went down") else (high, low)
        reading = replace(reading, games=games, told=True)
        if where == "at" or "away" in where + rest:
            yield reading.reversed()
        elif "home" in where + rest:
            yield reading
        else:
            yield replace(reading, doubt=f"does not say who was at home: {reading.home} is assumed")


def _called_off(text: str) -> Iterator[Reading]:
    if postponed := _POSTPONED.fullmatch(text):  # Crown P-P Globe
        home, away = filter(None, postponed.groups())
        yield _reading(home, away, (), "postponed")
    elif (versus := _VERSUS.search(text)) and (reason := _NO_RESULT.search(text, versus.end())):
        away = text[versus.end() : reason.start()]  # Crown v Globe postponed
        yield _paired(versus, text[: versus.start()], away, (), text[reason.start() :])


def _scored(text: str) -> Iterator[Reading]:
    dashed = list(_with_a_dash(text))
    yield from dashed
    for reading in _with_bare_numbers(text):
        yield replace(reading, strain=reading.strain + 3) if dashed else reading


def _with_a_dash(text: str) -> Iterator[Reading]:
    for score in _DASHED.finditer(text):
        before, after = text[: score.start()], text[score.end() :]
        versus = _VERSUS.search(before) or (not after.strip(_TRIMMED) and _PARTED.search(before))
        if versus:  # Crown v Globe (6-3)
            home, away = before[: versus.start()], before[versus.end() :]
            yield _paired(versus, home, away, score.groups(), after)
        else:  # Crown 6-3 Globe
            for away, note, strain in _name_and_note(after):
                yield _reading(before, away, score.groups(), note, strain)


def _with_bare_numbers(text: str) -> Iterator[Reading]:
    for first, second in combinations(_NUMBER.finditer(text), 2):
        before, scores = text[: first.start()], (first[0], second[0])
        between, after = text[first.end() : second.start()], text[second.end() :]
        if between.strip(_TRIMMED):  # Crown 6 Globe 3
            unmarked = bool(after.strip(_TRIMMED + ")")) and not _NOTE.match(after)
            link = _LINK.match(between := between.lstrip(_TRIMMED))
            away = between[link.end() if link else 0 :]  # Globe 3 at Crown 6
            reading = _reading(before, away, scores, after, 2 * unmarked)
            yield reading.reversed() if link and link["visiting"] else reading
        elif versus := _VERSUS.search(before):  # Crown v Globe 6 3
            yield _paired(versus, before[: versus.start()], before[versus.end() :], scores, after)
        else:  # Crown 6 3 Globe
            for away, note, strain in _name_and_note(after):
                yield _reading(before, away, scores, note, strain)


def _fixture(text: str) -> Iterator[Reading]:
    if versus := _VERSUS.search(text):
        home, rest = text[: versus.start()], text[versus.end() :]
        if home[-1:].isdecimal():  # Crown 6 v Globe 3, but not Team 4 v Team 5
            yield from (r for r in _with_bare_numbers(f"{home} {rest}") if r.home != r.away)
        for away, note, strain in _name_and_note(rest):
            yield _paired(versus, home, away, (), note, strain + 1)


def _name_and_note(text: str) -> Iterator[tuple[str, str, int]]:
    """Where nothing marks the end of a name, what follows may be a note or more of the name."""
    text = text.strip(_TRIMMED)
    note = None if text.islower() and not re.search("[(,]", text) else _NOTE.search(text)
    if note:
        yield text[: note.start()], text[note.start() :], 0
    yield text, "", int(note is not None)


def _paired(
    versus: re.Match[str], one: str, other: str, scores: tuple[str, ...], note: str, strain: int = 0
) -> Reading:
    reading = _reading(one, other, scores, note, strain)
    if versus[0].strip() not in ("@", "at"):
        return reading
    doubt = f"does not say whose score is first: that of {reading.home} is assumed"
    return replace(reading.reversed(), doubt=doubt if scores else "")


def _reading(home: str, away: str, scores: tuple[str, ...], note: str, strain: int = 0) -> Reading:
    points = [0 if score.isalpha() else games_won(score) for score in scores]
    (home, before), (away, after) = bare_name(home), bare_name(away)
    strain += sum(score.isalpha() for score in scores)
    strain += sum(name.count(",") + (name.count("(") != name.count(")")) for name in (home, away))
    strain += len(away) == 1 < len(home)  # Route 66 B 6
    games = (points[0], points[1]) if points else None
    notes = [*before, *after, note.strip(_TRIMMED + "()[]!")]
    return Reading(home, away, games, ", ".join(filter(None, notes)), strain)
