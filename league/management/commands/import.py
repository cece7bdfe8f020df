"""The command that imports a file."""

import time
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from league.clubs.services import clubs
from league.clubs.services.deletion import delete_club
from league.core.errors import Invalid
from league.core.services import job_runner
from league.core.services.actors import Actor
from league.imports import services as imports
from league.management.answers import add_answers, answers_in, edits_in
from league.management.base import (
    UpcardCommand,
    add_games,
    add_rules,
    logged_storage_errors,
    reading,
)
from league.management.database import prepare_database
from league.models import Club, Job, Upload
from league.readers.kinds import FileKind
from league.readers.records import UnreadableFile
from league.text.names import may_be
from scoring import LEAGUES


class Command(UpcardCommand):
    help = "Store a file of results, players, teams or fixtures, and print its public page’s path."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--club", required=True, metavar="NAME", help="made if it is new")
        parser.add_argument(
            "--name", default="", help="of the event or season (default: the file’s)"
        )
        parser.add_argument("--kind", choices=list(FileKind), help="if its headings do not say")
        parser.add_argument(
            "--league", choices=LEAGUES, help="two names and two scores are a match"
        )
        add_games(parser)
        parser.add_argument("--event", metavar="SLUG", help="whose list a file of people fills")
        parser.add_argument("--again", action="store_true", help="even if it was imported before")
        parser.add_argument("--preview", action="store_true", help="say what it would do, and stop")
        parser.add_argument(
            "--apply",
            action="append",
            default=[],
            metavar="ID",
            help="apply this difference from what is stored, or “all” of them",
        )
        add_answers(parser)
        add_rules(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with reading(options["file"]) as data:
            prepare_database()
            known = set(Club.objects.values_list("pk", flat=True))
            club = clubs.club_called(options["club"])
            upload = _read(club, data, options)
            if upload.state == Upload.State.READY and not options["preview"]:
                imports.store(upload)
                _wait(upload)
            if upload.state != Upload.State.STORED:
                upload.delete()
                if club.pk not in known:
                    delete_club(club)
            if upload.report["problems"]:
                raise UnreadableFile([*_problems(upload.report), *_offers(upload.report)])
        self._print_report(upload.report, stored=upload.state == Upload.State.STORED)

    def _print_report(self, report: dict[str, Any], *, stored: bool) -> None:
        alike = [may_be(one, other) for one, other in report["near_misses"].items()]
        lost = [f"{'Lost' if stored else 'Would lose'}: {cost}" for cost in report["costs"]]
        left = [f"Not applied: {d['text']} (--apply {d['id']})" for d in report["differences"]]
        for doubt in [*report["doubts"], *left, *alike, *lost, *_offers(report)]:
            self.stderr.write(f"Warning: {doubt}", self.style.WARNING)
        for line in report["added"]:
            self.stdout.write(f"{'Added' if stored else 'Would add'}: {line}")
        for line in report["changed"]:
            self.stdout.write(f"Changed: {line}")
        for line in report["matched"]:
            self.stdout.write(f"Matched: {line}")
        if stored:
            self.stdout.write(report["url"])


def _read(club: Club, data: bytes, options: dict[str, Any]) -> Upload:
    choices = imports.Choices(
        **{name: options[name] for name in ("name", "hands", "games", "again", "apply")},
        answers=answers_in(options),
        edits={str(number): text for number, text in edits_in(options).items()},
        kind=options["kind"] or "",
        rules=options["rules"] or imports.Choices.rules,
        event=_event(club, options["event"]),
    )
    upload = _wait(
        imports.start(club, options["file"].name, data, choices, by=Actor.trusted("Command line"))
    )
    # Two names and two scores are a game, unless --league says that they are a match. Only the
    # options overrule the headings: a refusal never does.
    meant, other = FileKind.GAMES, FileKind.MATCHES
    if options["league"]:
        meant, other = other, meant
    either = meant in (offer["choices"].get("kind") for offer in upload.report["offers"])
    said = options["league"] or ((options["rules"] or options["hands"]) and not options["games"])
    if not choices.kind and (either or (said and upload.report["kind"] == other)):
        imports.reconsider(upload, replace(choices, kind=meant))
        _wait(upload)
    return upload


def _event(club: Club, slug: str | None) -> int | None:
    event = club.events.filter(slug=slug).first()
    if slug and event is None:
        raise Invalid(f"{club} has no event at “{slug}”.")
    return event.pk if event else None


def _problems(report: dict[str, Any]) -> list[str]:
    """Return why a file was refused, with the option for each answer under its question."""
    options = {
        question["text"]: "".join(f"\n  {c['option']}  ({c['label']})" for c in question["choices"])
        for question in report["questions"]
    }
    return [problem + options.get(problem, "") for problem in report["problems"]]


def _offers(report: dict[str, Any]) -> list[str]:
    return [f"{o['why']} {o['label']}: {o['options']}".strip() for o in report["offers"]]


def _wait(upload: Upload) -> Upload:
    """Run the upload's job, or wait for a server that took it first."""
    with logged_storage_errors() as errors:
        while True:
            is_done = job_runner.wait_for(Job.Task.IMPORT, upload.pk, seconds=3600)
            upload.refresh_from_db(fields=["state", "report"])
            if is_done or errors or not upload.is_busy:
                break
            time.sleep(0.2)
    if errors and upload.state != Upload.State.STORED:
        raise errors[0]
    return upload
