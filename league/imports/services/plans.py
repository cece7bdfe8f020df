"""How a file is to be read, and what is found in it."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, TypedDict

from django.db.models import QuerySet

from league.clubs.services.clubs import rules_called
from league.core.errors import Invalid
from league.core.queries.name_book import NameBook
from league.core.services.actors import Actor
from league.imports.queries.file_standings import seated_names
from league.imports.services.names import known_names, name_question, with_names_meant
from league.models import Club, Event, Season
from league.readers.kinds import FileKind
from league.readers.questions import ALL_NEW, NEW, SAME_AS, question_id
from league.readers.reading import Contents, review_file
from league.readers.records import ResultsFile
from league.readers.review import FileMapping, Review
from league.text.names import likely_twins, name_key, near_misses
from scoring import LEAGUES, LeagueRules, Rules
from scoring.match import check_match
from scoring.wording import counted, listed

MOST_OFFERED = 200
AGAIN = "Import it all the same, as something new"
# One short transaction of an import. It takes the share that is then done.
Step = Callable[[float], AbstractContextManager[None]]


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user has said of a file. Whatever is empty is worked out, or takes its default.

    `like` is an event whose rules and ranking to copy, and `season` is the league's season to add
    to, both by id. `same_as` turns a name in the file into the name that it was meant to be.
    `again` imports games that were imported before, as a second event. `event` is the one whose
    list a file of people fills. `answers` go by a question's id. `edits` go by a row's number, and
    give its new text, or None to leave it out. `apply` has the ids of the differences to apply.
    `page` is the page of rows to list, from 1.
    """

    name: str = ""
    kind: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    headed: bool | None = None
    rules: str = "north-american"
    hands: int | None = None
    like: int | None = None
    season: int | None = None
    games: int | str | None = None
    same_as: Mapping[str, str] = field(default_factory=dict)
    again: bool = False
    event: int | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    edits: Mapping[str, str | None] = field(default_factory=dict)
    apply: Sequence[str] = ()
    page: int = 1

    @property
    def all_answers(self) -> dict[str, str]:
        """The answers, with `same_as` put as answers about those names."""
        meant = {question_id("name", name): SAME_AS + to for name, to in self.same_as.items()}
        return {**self.answers, **meant}


class Offer(TypedDict):
    """Another way to read a file, which suits it better. `options` say the same to the command."""

    why: str
    label: str
    choices: dict[str, Any]
    options: str


@dataclass(slots=True)
class Report:
    """What an import adds, finds already there, and doubts. `url` leads to what it made.

    `survey` has the file's columns, for a user to set. `costs` would be lost by storing it, and
    a person is asked to confirm any `checks`. `questions` must be answered first, and `answered`
    have been. `differences` are where the file and what is stored disagree. `removed` and `stayed`
    are what an undo did. `rows` say what became of each row on one `page` of its `pages`, `table`
    is the standings that the file gives, and `shape` is the survey's.
    """

    kind: str = ""
    added: list[str] = field(default_factory=list)
    matched: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    near_misses: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    url: str = ""
    survey: dict[str, Any] = field(default_factory=dict)
    repeats: bool = False
    costs: list[str] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    questions: list[dict[str, Any]] = field(default_factory=list)
    answered: list[dict[str, Any]] = field(default_factory=list)
    differences: list[dict[str, Any]] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    stayed: list[str] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)
    rows_not_shown: int = 0
    page: int = 1
    pages: int = 1
    table: list[list[str]] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    shape: str = ""


@dataclass(frozen=True, slots=True)
class Plan:
    """A file's contents, with the user's choices resolved to the club's rows."""

    club: Club
    name: str
    choices: Choices
    rules: Rules
    like: Event | None
    season: Season | None
    match_rules: LeagueRules
    contents: Contents
    by: Actor
    review: Review
    file_name: str
    book: NameBook
    # Digests of the file, which are the same whatever its rules, and whoever its names are.
    prints: tuple[str, ...] = ()
    event: Event | None = None


def plan_for(club: Club, name: str, data: bytes, choices: Choices, by: Actor) -> Plan:
    """Read a file into a plan. Raises `UnreadableFile`, or `Invalid` for a bad choice."""
    like = _own(club.events.filter(match_rules__isnull=True), choices.like, "like")
    season = _own(club.seasons.exclude(kind=Season.Kind.PAIRS_LEAGUE), choices.season, "season")
    event = _own(club.events, choices.event, "event")
    if event and not taking_names(club).filter(pk=event.pk).exists():
        raise Invalid(f"A file cannot fill the list for {event}, as its draw is made.", "event")
    rules = like.rules if like else _rules(club, choices)
    league = _league(season, choices)
    book = NameBook(club)
    review = _review(data, choices, rules, league, partial(known_names, club, book))
    contents = review.contents
    if season and (contents.teams or contents.results.matches) and not season.is_pub_league:
        raise Invalid(f"{season} is a season of nights, and has no teams.", "season")
    if season and contents.results.nights and season.is_pub_league:
        raise Invalid(f"{season} is a league of teams, and has no nights.", "season")
    if event and not contents.players:
        unused = f"This is not a list of people, so nobody is added to {event}."
        contents = replace(contents, warnings=(*contents.warnings, unused))
    return Plan(
        club=club,
        name=choices.name or name,
        choices=choices,
        rules=rules,
        like=like,
        season=season,
        match_rules=league,
        contents=with_names_meant(contents, choices.all_answers, book),
        by=by,
        review=review,
        file_name=name,
        book=book,
        prints=(hashlib.sha256(data).hexdigest(), _digest_of_contents(contents)),
        event=event,
    )


def _review(
    data: bytes,
    choices: Choices,
    rules: Rules,
    league: LeagueRules,
    known: Callable[[FileKind], list[str]],
) -> Review:
    """Read a file as the user has said that it is to be read."""
    mapping = FileMapping(
        kind=FileKind(choices.kind) if choices.kind else None,
        columns={int(index): key for index, key in choices.columns.items()},
        headed=choices.headed,
    )
    return review_file(
        data,
        mapping,
        rules=rules,
        check=lambda home, away: check_match(league, (home, away)),
        known=known,
        answers=choices.all_answers,
        edits={int(number): text for number, text in choices.edits.items()},
    )


def _digest_of_contents(contents: Contents) -> str:
    league = (*contents.teams, *contents.results.matches)
    return digest_of(contents.results, *sorted(map(repr, league)))


def taking_names(club: Club) -> QuerySet[Event]:
    """Return the events whose list a file can fill, the soonest first."""
    coming = club.events.filter(match_rules__isnull=True, finished=False, follows_table=False)
    return coming.exclude(rounds__released=True).order_by("date", "pk")


def digest_of(file: ResultsFile, *also: object) -> str:
    """Return a digest that is the same for the same games, however the file was saved."""
    games = sorted(
        repr((game.round, game.division, game.hands, game.totals, game.ending))
        + repr([name_key(name) for name in seated_names(game)])
        for game in file.games
    )
    games += sorted(repr(replace(card, name=name_key(card.name))) for card in file.cards)
    # These are added only where there are any, so that the digests of other files stay the same.
    games += sorted(
        repr((name_key(card.name), card.total, card.sat_out, card.fraction))
        for card in file.cards
        if card.total is not None or card.fraction
    )
    games += sorted(
        repr((game.round, name_key(game.sides[0][0]), game.loners, game.winner))
        for game in file.games
        if game.loners or game.winner is not None
    )
    return hashlib.sha256(repr((games, file.adjustments, *also)).encode()).hexdigest()


def report_players(plan: Plan, report: Report, names: Sequence[str]) -> None:
    known = [player.full_name for player in plan.book.players.values()]
    report_names(plan, report, "player", names, known)


def report_names(
    plan: Plan, report: Report, noun: str, names: Iterable[str], known: Sequence[str]
) -> None:
    """Report which names are new, which are known, and which look misspelt."""
    keys, found = set(map(name_key, known)), {name_key(name): name for name in names}
    new = [name for key, name in found.items() if key not in keys]
    if new:
        report.added.append(f"{counted(len(new), f'new {noun}')}: {abridged_list(new)}.")
    if old := [name for key, name in found.items() if key in keys]:
        report.matched.append(f"{counted(len(old), noun)} known already: {abridged_list(old)}.")
    offer_near_misses(report, new)
    ask_about_names(plan, report, near_misses(new, known))


def abridged_list(names: Sequence[str]) -> str:
    """List names in a sentence, cutting a long list short."""
    return listed([*names[:30], f"{len(names) - 30} more"] if len(names) > 31 else names)


def offer_near_misses(report: Report, names: Iterable[str]) -> None:
    """Report new names that look like earlier ones in the file."""
    twins = likely_twins(list(dict.fromkeys(names))[:2000])
    report.near_misses |= {later: earlier for earlier, later in twins[:MOST_OFFERED]}


def ask_about_names(plan: Plan, report: Report, alike: Mapping[str, str]) -> None:
    """Ask whether each new name is the club's name that it looks like, unless that is answered."""
    asked = {question["id"] for question in report.questions}
    answers = plan.choices.all_answers
    chosen = set(answers.values())
    for name, known in alike.items():
        id_ = question_id("name", name)
        report.near_misses.pop(name, None)
        if (
            id_ not in asked
            and answers.get(id_) not in (NEW, ALL_NEW)
            and SAME_AS + name not in chosen
        ):
            report.questions.append(asdict(name_question(name, known)))


def _own(rows: Any, pk: int | None, field: str) -> Any:
    if pk is not None and not rows.filter(pk=pk).exists():
        raise Invalid("That is not one of this club’s.", field)
    return rows.filter(pk=pk).first()


def _rules(club: Club, choices: Choices) -> Rules:
    rules = rules_called(club, choices.rules)
    return rules if choices.hands is None else rules.but(target=None, hands=choices.hands)


def _league(season: Season | None, choices: Choices) -> LeagueRules:
    usual = LEAGUES["st-austell"].match_rules
    if season is not None and season.is_pub_league:
        return season.match_rules
    return usual if choices.games is None else usual.lasting(choices.games)
