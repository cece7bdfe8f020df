"""A file's names as the club knows them: answers and spellings applied, and remembered."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from league.core.queries.name_book import NameBook
from league.core.services.transactions import requires_lock
from league.readers.questions import Answer, Question, answer_option, question_id
from league.readers.reading import Contents
from league.readers.records import GameRecord
from league.readers.report import SAME_AS
from league.text.names import MAX_NAME_LENGTH, tidy

NEW = "new"


def name_question(name: str, known: str) -> Question:
    """Return the question of whether a new name is one that the club has."""
    id_ = question_id("name", name)
    labels = {SAME_AS + known: f"It is {known}", NEW: "It is a new name"}
    answers = tuple(
        Answer(value, label, answer_option(id_, value)) for value, label in labels.items()
    )
    return Question(id_, (), f"“{name}” may be {known}, whom the club has already.", answers)


def meant_by(written: str, answers: Mapping[str, str]) -> str:
    """Return the name that an answer gives in place of this one, or else the name itself."""
    answer = answers.get(question_id("name", written), "") if answers else ""
    return answer.removeprefix(SAME_AS) if answer.startswith(SAME_AS) else written


@requires_lock
def remember_spellings(
    names: Iterable[str], answers: Mapping[str, str], book: NameBook
) -> set[str]:
    """Store each name that was said to be a player's as a spelling. Return those answers' ids."""
    remembered = set()
    for written in dict.fromkeys(names):
        player = book.called(meant_by(written, answers))
        if player and not book.called(written):
            player.former_names.create(name=tidy(written)[:MAX_NAME_LENGTH])
            remembered.add(question_id("name", written))
    return remembered


def people_named(contents: Contents) -> list[str]:
    """Return the name of every player in a file, with a pair's two apart."""
    squads = [name for team in contents.teams for name in team.players]
    partners = [record.partner for record in contents.sign_ups if record.partner]
    sides = [] if contents.results.matches else contents.results.names
    return [
        part
        for name in (*contents.players, *squads, *partners, *sides)
        for part in name.split(" & ")
    ]


def with_names_meant(contents: Contents, answers: Mapping[str, str], book: NameBook) -> Contents:
    """Return the contents with each name as the answers, or the players' spellings, have it."""

    @cache
    def team(written: str) -> str:
        return meant_by(written, answers)

    def person(written: str) -> str:
        meant = meant_by(written, answers)
        player = book.called(meant)
        return player.full_name if player else meant

    @cache
    def name(written: str) -> str:
        return " & ".join(map(person, team(written).split(" & ")))

    def game(record: GameRecord) -> GameRecord:
        return replace(record, sides=tuple(tuple(map(name, side)) for side in record.sides))

    results = contents.results
    return replace(
        contents,
        players=tuple(map(name, contents.players)),
        sign_ups=tuple(
            replace(s, name=name(s.name), partner=name(s.partner)) for s in contents.sign_ups
        ),
        teams=tuple(
            replace(each, name=team(each.name), players=tuple(map(name, each.players)))
            for each in contents.teams
        ),
        results=replace(
            results,
            games=tuple(map(game, results.games)),
            cards=tuple(replace(card, name=name(card.name)) for card in results.cards),
            sit_outs=tuple(replace(s, name=name(s.name)) for s in results.sit_outs),
            adjustments=tuple(replace(a, name=name(a.name)) for a in results.adjustments),
            matches=tuple(
                replace(m, home=team(m.home), away=team(m.away)) for m in results.matches
            ),
        ),
    )
