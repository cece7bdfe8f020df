"""Better ways to read a file than the one that was tried, for a user to take in one press."""

from contextlib import suppress
from dataclasses import replace

from league.core.errors import SERVICE_ERRORS
from league.core.services.actors import Actor
from league.imports.services.plans import Choices, Offer, Plan, plan_for, taking_names
from league.models import Upload
from league.readers.fitting import Fit
from league.readers.kinds import OF_MATCHES, OF_PEOPLE, FileKind
from league.readers.reading import settled
from league.readers.records import UnreadableFile

_EVENTS_OFFERED = 3


def for_readable_file(plan: Plan) -> list[Offer]:
    """Suggest better choices for a file that was read."""
    if plan.contents.kind in OF_PEOPLE and plan.contents.sign_ups and plan.event is None:
        return [
            Offer(
                why="These are sign-ups. Only an event’s list keeps their partners and contacts.",
                label=f"Put them on the list for {event}",
                choices={"event": event.pk},
                options=f"--event {event.slug}",
            )
            for event in taking_names(plan.club)[:_EVENTS_OFFERED]
        ]
    return _of_rules(plan.contents.better_rules)


def for_unreadable_file(upload: Upload, choices: Choices, error: UnreadableFile) -> list[Offer]:
    """Suggest choices with which an unreadable file might be read."""
    if error.kind in OF_MATCHES and choices.games is None and choices.season is None:
        return _of_length(upload, choices)
    by_kind = [
        Offer(why="", label=kind.label, choices={"kind": kind}, options=f"--kind {kind}")
        for kind in map(FileKind, error.could_be)
    ]
    return by_kind or _of_rules(error.better_rules)


def _of_rules(fit: Fit | None) -> list[Offer]:
    if fit is None:
        return []
    choices = {"rules": fit.rules, "hands": fit.hands, "like": None}
    return [
        Offer(why=fit.why, label=f"Read it as {fit.words}", choices=choices, options=fit.options)
    ]


def _of_length(upload: Upload, choices: Choices) -> list[Offer]:
    """Offer another length of match. If most are nine games, the rest are taken for mistakes."""
    with suppress(UnreadableFile, *SERVICE_ERRORS):
        data, lenient = bytes(upload.data), replace(choices, games="any")
        plan = plan_for(upload.club, upload.name, data, lenient, Actor.trusted(upload.by))
        read = settled(plan.review).results
        lengths = [round(sum(match.games)) for match in read.matches if match.games]
        if 2 * lengths.count(9) < len(lengths):
            games = lengths[0] if len(set(lengths)) == 1 else "any"
            words = "any length" if games == "any" else f"{games} games"
            why, label = "Its matches are not of nine games.", f"Read it as matches of {words}"
            return [
                Offer(why=why, label=label, choices={"games": games}, options=f"--games {games}")
            ]
    return []
