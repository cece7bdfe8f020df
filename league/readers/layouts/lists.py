"""Which rows of a list of people are people, and which of them are coming."""

import re
from collections.abc import Callable, Iterator, Sequence

from league.readers import cells
from league.readers.doubtful_names import before_a_remark
from league.readers.headings import Entry, Table
from league.readers.questions import SKIP, question_id
from league.readers.report import ANSWERED, Report, quoted
from league.text.names import name_key

_ASKS_WHO_COMES = "come|coming|attend|attending|attendee status|rsvp|playing|make it"
COMING = rf"(?!.*\b(who|name|partner)\b).*\b({_ASKS_WHO_COMES})\b.*"

_YES = re.compile(r"(?i)(y|yes|true|1|x|✓|✔|going|coming|attending|accepted|checked in)(\W.*)?")
_NO = re.compile(r"(?i)(n|no|false|0|not (going|coming|attending)|declined|sorry)(\W.*)?")
# Among first names, a heading of one word has the shape of a name. These are only asked about.
_USUAL_HEADINGS = re.compile(r"(?i)(reserve|sub|substitute|spare|maybe)s?|wait(ing)? ?list")
_HEADING_CHOICES = {
    "name": "It is a name",
    SKIP: "It is a heading, and the names under it count",
    "skip-all": "It is a heading, and the names under it are left out",
}


def people_rows(table: Table, name_of: Callable[[Entry], str], report: Report) -> list[Entry]:
    """Return the rows of people who are on the list, and ask about any that may be a heading."""
    entries = list(table.entries(report))
    headings = set(_possible_headings(entries, [name_of(entry) for entry in entries], table))
    people: list[Entry] = []
    declined: dict[str, int] = {}  # each name's last row that says no
    answer = ""
    for entry in entries:
        name = name_of(entry)
        if entry.number in headings and not report.knows(name):
            question = f"{quoted(name)} may be a heading. Is it a name?"
            id_ = question_id("heading", name.rstrip(":"))
            if (said := report.ask(id_, question, _HEADING_CHOICES, entry.number)) != "name":
                answer = said
                report.skip(entry.number, "It is a heading.")
                continue
        if answer == "skip-all":
            report.skip(entry.number, ANSWERED)
        elif _is_coming(entry, table, report):
            people.append(entry)
        else:
            declined[name_key(name)] = entry.number
    if "timestamp" not in table.columns:  # two rows of one name are then two people
        return people
    withdrawn = {e.number for e in people if declined.get(name_key(name_of(e)), 0) > e.number}
    for row in withdrawn:
        report.skip_and_warn(row, "A later answer in this name is no, so it is left out.")
    return [entry for entry in people if entry.number not in withdrawn]


def ask_about_noes(table: Table, entries: Sequence[Entry], report: Report) -> list[Entry]:
    """Return the rows that count, of a form that asks a yes-or-no question in unknown words."""
    if "coming" in table.columns:
        return list(entries)
    left_out = set()
    for at, column in table.data().items():
        heading = table.heading_of(at)
        is_yes_or_no = any(c[:1].isalpha() and _NO.fullmatch(c) for c in column)
        if at in table.columns.values() or "partner" in heading.casefold() or not is_yes_or_no:
            continue
        noes = [e.number for e in entries if _NO.fullmatch(e.row.cell(at))]
        question = f"The answer under {heading} is no. Are these people coming?"
        choices = {"count": "They are coming", SKIP: "Leave them out"}
        if noes and report.ask_to_skip(question_id("no", heading), question, choices, *noes):
            left_out.update(noes)
    return [entry for entry in entries if entry.number not in left_out]


def _is_coming(entry: Entry, table: Table, report: Report) -> bool:
    if "coming" not in table.columns or _YES.fullmatch(said := entry["coming"]):
        return True
    heading = table.heading_of(table.columns["coming"])
    if _NO.fullmatch(said):
        report.skip_and_warn(entry.number, f"The answer under {heading} is no, so it is left out.")
        return False
    return not report.ask_to_skip(
        question_id("coming", said),
        f"The answer under {heading} is {quoted(said) if said else 'empty'}. Does that mean yes?",
        {"yes": "They are coming", SKIP: "Leave them out"},
        entry.number,
    )


def _possible_headings(
    entries: Sequence[Entry], names: Sequence[str], table: Table
) -> Iterator[int]:
    """The rows that hold one cell, have names under them, and are not written like those names."""
    rows = {row.number for row in table.body}
    written = [entry.row.filled for entry in entries]

    def is_rare(has: Sequence[bool]) -> list[bool]:
        return list(has) if 3 * sum(has) <= len(has) else [False] * len(has)

    is_after_a_gap = is_rare([at > 0 and e.number - 1 not in rows for at, e in enumerate(entries)])
    is_one_word = is_rare([len(name.split()) == 1 for name in names])
    is_alone = is_rare([len(filled) == 1 for filled in written])
    is_unnumbered = is_rare([not cells.LIST_MARK.match(filled[0]) for filled in written])
    is_shouted = is_rare([name.isupper() and len(name) > 4 for name in names])
    is_a_phrase = is_rare([name[:1].isupper() and name.split()[-1].islower() for name in names])
    for at, (entry, name) in enumerate(zip(entries, names, strict=True)):
        if written[at][1:] or not name:
            continue
        is_marked = name.endswith(":") or bool(_USUAL_HEADINGS.fullmatch(name))
        signs = [is_after_a_gap[at], is_one_word[at], is_alone[at], is_shouted[at]]
        stands_out = (
            is_unnumbered[at] or (is_a_phrase[at] and not before_a_remark(name)) or sum(signs) > 1
        )
        if is_marked or (stands_out and at + 1 < len(entries)):
            yield entry.number
