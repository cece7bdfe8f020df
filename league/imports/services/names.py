"""A file's names as the club knows them: answers and spellings applied, and remembered."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from league.core.queries.name_book import NameBook
from league.core.services.transactions import requires_lock
from league.models import Club, Entrant, Team
from league.readers.kinds import OF_GAMES, OF_MATCHES, FileKind
from league.readers.questions import (
    NEW,
    SAME_AS,
    Answer,
    Question,
    answer_option,
    meant_by,
    question_id,
)
from league.readers.reading import Contents
from league.readers.records import GameRecord
from league.text.names import MAX_NAME_LENGTH, tidy


def name_question(name: str, known: str) -> Question:
    """Return the question of whether a new name is one that the club has."""
    id_ = question_id("name", name)
    labels = {SAME_AS + known: f"It is {known}", NEW: "It is a new name"}
    answers = tuple(
        Answer(value, label, answer_option(id_, value)) for value, label in labels.items()
    )
    return Question(id_, (), f"“{name}” may be {known}, whom the club has already.", answers)


def known_names(club: Club, book: NameBook, kind: FileKind) -> list[str]:
    """Return the names that a file of results is expected to hold.

    A list of players or teams is there to bring new ones, so it is expected to hold none.
    """
    if kind in (*OF_MATCHES, FileKind.FIXTURES):
        return list(Team.objects.filter(season__club=club).values_list("name", flat=True))
    if kind not in OF_GAMES:
        return []
    titled = Entrant.objects.filter(event__club=club).exclude(title="")
    return [*titled.values_list("title", flat=True).distinct(), *book.all_names]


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
    adjusted = team if results.matches else name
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
            tie_breaks=tuple(
                replace(t, above=name(t.above), below=name(t.below)) for t in results.tie_breaks
            ),
            sit_outs=tuple(replace(s, name=name(s.name)) for s in results.sit_outs),
            adjustments=tuple(replace(a, name=adjusted(a.name)) for a in results.adjustments),
            matches=tuple(
                replace(m, home=team(m.home), away=team(m.away)) for m in results.matches
            ),
        ),
    )
