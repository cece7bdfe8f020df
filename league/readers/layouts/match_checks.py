"""Checks on a league's matches, whatever layout they were read from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from league.readers import cells
from league.readers.labels import is_plain
from league.readers.layouts.namesakes import BRACKETED, Appearances, bare_forms
from league.readers.layouts.sections import Placed, divisions_of
from league.readers.questions import SKIP, question_id
from league.readers.records import MatchRecord
from league.readers.report import ANSWERED, Report, SkippedRow, quoted
from league.text.names import name_key
from scoring.paper import dashed

Check = Callable[[float, float], None]

_MOST_STRAYS, _FEWEST_REGULARS = 2, 4


@dataclass(slots=True)  # not frozen, which is slow to build
class WrittenMatch:
    """A match, its row, and the heading above it. `when` tells two undated meetings apart.

    `is_given_up` marks a match with no score that is said to be a walkover.
    """

    row: int
    match: MatchRecord
    section: str = ""
    when: str = ""
    is_given_up: bool = False


def is_walkover(written: Sequence[str]) -> bool:
    """Whether these cells tell of a walkover."""
    return any(map(cells.WALKOVER.search, written))


def checked(match: MatchRecord, check: Check) -> MatchRecord:
    """Return the match if the league allows its score. At 0-0, it has not been played."""
    if match.games is None or not any(match.games):
        return replace(match, games=None)
    check(*match.games)
    return match


def settle_matches(written: Sequence[WrittenMatch], report: Report) -> tuple[MatchRecord, ...]:
    """Give each team one name and one division, count no match twice, and record each as used."""
    _ask_about_marked_teams(written, report)
    written = list(_with_walkovers(_identified(written, report), report))
    teams = cells.Spellings(
        (n for w in written for n in (w.match.home, w.match.away)), of_sides=True
    )
    placed = [
        Placed(w.row, (w.match.home, w.match.away), w.match.division, w.section) for w in written
    ]
    settled = []
    for each, division in zip(written, divisions_of(placed, report), strict=True):
        if division is not None:
            home, away = teams[each.match.home], teams[each.match.away]
            settled.append(_with(each, home, away, division))
    settled = _without_strays(_once_each(settled, report), report)
    for each in settled:
        report.use(each.row, _fields(each.match) if report.is_to_store else {})
    return tuple(each.match for each in settled)


def appearances_in(written: Sequence[WrittenMatch]) -> Appearances:
    """Return when each team played: on its match's date or week, or else only in that match."""
    return Appearances(
        (team, each.match.date or each.when.strip() or at)
        for at, each in enumerate(written)
        for team in (each.match.home, each.match.away)
    )


def _ask_about_marked_teams(written: Sequence[WrittenMatch], report: Report) -> None:
    """Ask about “The Crown” or “Crown (late)” beside Crown, and about a lone “Barge (2)”."""
    rows = {team: each.row for each in written for team in (each.match.home, each.match.away)}
    marked = {team: forms for team in rows if (forms := bare_forms(team))}
    appearances = appearances_in(written if marked else ())
    stems = Counter(forms[0] for forms in marked.values())
    for team, forms in marked.items():
        has_figures = (found := BRACKETED.fullmatch(team)) and found[2][0].isdecimal()
        if bare := appearances.may_also_be(team, forms):
            report.ask_which_name(team, bare, rows[team])
        elif has_figures and stems[forms[0]] == 1 and forms[0] not in rows:
            report.ask_which_name(team, forms[0], rows[team])


def _identified(written: Sequence[WrittenMatch], report: Report) -> list[WrittenMatch]:
    kept = []
    for each in written:
        home, away = each.match.home, each.match.away
        try:
            if report.may_rename:
                home, away = report.identify(home, each.row), report.identify(away, each.row)
        except SkippedRow as reason:
            report.pass_over(each.row, str(reason))
            continue
        if name_key(home) == name_key(away):
            report.problem(f"{home} cannot play against itself.", each.row)
        else:
            kept.append(_with(each, home, away, each.match.division))
    return kept


def _with(written: WrittenMatch, home: str, away: str, division: str) -> WrittenMatch:
    match = written.match
    if (match.home, match.away, match.division) == (home, away, division):
        return written
    return replace(written, match=replace(match, home=home, away=away, division=division))


def _with_walkovers(written: Sequence[WrittenMatch], report: Report) -> Iterator[WrittenMatch]:
    """Ask who won each walkover, as “w/o” is written beside the winner and the loser alike."""
    for each in written:
        match = each.match
        if not each.is_given_up or match.has_result:
            yield each
            continue
        fixture = f"{match.home} v {match.away}"
        answer = report.ask(
            question_id("walkover", f"{fixture} {match.date or each.when}"),
            f"{fixture} seems to be a walkover. Who is given the match?",
            {"home": match.home, "away": match.away}
            | {"neither": "Neither, as both gave it up", "unplayed": "It is still to play"},
            each.row,
        )
        winner = {"home": 0, "away": 1}.get(answer)
        match = replace(match, walkover=winner, is_double_forfeit=answer == "neither")
        yield replace(each, match=match)


def _from_one_side(written: Sequence[WrittenMatch]) -> list[MatchRecord]:
    """Return the matches, with any that repeats an earlier one from the other side turned round.

    With no date, that is only a return match with the same winner, unless every result has one.
    """
    seen: dict[object, MatchRecord] = {}
    matches, mirrored = [each.match for each in written], {}
    for at, match in enumerate(matches):
        if match.games:
            games = match.games[::-1]
            if earlier := seen.get((match.away, match.home, games, match.date)):
                mirrored[at] = earlier
            seen[match.home, match.away, match.games, match.date] = match
    are_all = len(mirrored) > 1 and 2 * len(mirrored) == len(seen)
    return [mirrored.get(at, m) if m.date or are_all else m for at, m in enumerate(matches)]


def _once_each(written: Sequence[WrittenMatch], report: Report) -> list[WrittenMatch]:
    """Ask about a fixture that is there twice, with no date or week to tell the two apart."""
    meetings: dict[object, list[int]] = {}
    for at, (each, match) in enumerate(zip(written, _from_one_side(written), strict=True)):
        if match.has_result or match.date:
            fixture = (
                match.division,
                "" if not each.section or is_plain(each.section) else each.section,
                match.home,
                match.away,
            )
            key = fixture, match.date or each.when, match.has_result
            meetings.setdefault(key, []).append(at)
    repeats = [places for places in meetings.values() if places[1:]]
    # Where most fixtures come round again, one answer does for them all.
    is_usual = len(repeats) > 1 and 2 * len(repeats) > len(meetings)
    dropped: set[int] = set()
    for places in repeats:
        match = written[places[0]].match
        words = f"{match.home} v {match.away}"
        answer = report.ask(
            question_id("twice", "" if is_usual else words),
            f"{'Most fixtures are' if is_usual else words + ' is'} here more than once"
            f"{' on one day' if match.date else ''}. Which should count?",
            {"both": "Count every one", "first": "Only the first", "last": "Only the last"},
            *(written[at].row for at in places),
        )
        dropped.update({"first": places[1:], "last": places[:-1]}.get(answer, ()))
    for at in dropped:
        report.pass_over(written[at].row, ANSWERED)
    return [each for at, each in enumerate(written) if at not in dropped]


def _without_strays(written: list[WrittenMatch], report: Report) -> list[WrittenMatch]:
    """Ask about what may not be a match at all, such as “Home wins 5 Away wins 4”."""
    divisions = defaultdict(list)
    for each in written:
        divisions[each.match.division].append(each)
    left_out = []
    for matches in divisions.values():
        for each, strangers in _strays(matches):
            if any(map(report.knows, strangers)):
                continue
            fixture = f"{each.match.home} v {each.match.away}"
            answer = report.ask(
                question_id("match", fixture),
                f"No other match has {' or '.join(map(quoted, strangers))}, though every other "
                f"team has several. Is {fixture} a match?",
                {"count": "It is a match", SKIP: "Leave it out"},
                each.row,
            )
            if answer == SKIP:
                report.pass_over(each.row, ANSWERED)
                left_out.append(each)
    return [each for each in written if each not in left_out]


def _strays(division: Sequence[WrittenMatch]) -> list[tuple[WrittenMatch, list[str]]]:
    """Return the odd matches out, each with those of its teams that are in no other match.

    One team that has played a regular is evidence of an early week, in which anyone may be rare.
    """
    uses = Counter(team for each in division for team in (each.match.home, each.match.away))
    found = []
    for each in division:
        strangers = [team for team in (each.match.home, each.match.away) if uses[team] == 1]
        if len(strangers) == 1 and each.match.has_result:
            return []
        if strangers:
            found.append((each, strangers))
    regulars = sum(count > 1 for count in uses.values())
    return found if len(found) <= _MOST_STRAYS and regulars >= _FEWEST_REGULARS else []


def _fields(match: MatchRecord) -> dict[str, str]:
    fields = {
        "date": match.date.isoformat() if match.date else "",
        "division": match.division,
        "home": match.home,
        "score": dashed(match.games) if match.games else "",
        "away": match.away,
    }
    if match.is_given_up:
        teams = {0: match.home, 1: match.away, None: "Neither"}
        fields["walkover to"] = teams[match.walkover]
    return fields
