"""A summary of what deleting a club, a season or an event would remove."""

from django.db.models import Q

from league.models import Club, Event, Game, MatchResult, OwnCard, Season
from scoring.wording import counted


def what_goes_with(subject: Club | Season | Event) -> list[str]:
    """Return a line for each thing that would be deleted with the subject."""
    if isinstance(subject, Event):
        lines = [_described(subject)]
        if subject.club.lasting_codes and subject.tables.filter(match=None).exists():
            lines.append("Table codes that were printed from it.")
        return lines
    if isinstance(subject, Season):
        if not subject.is_pub_league:
            return []
        return [_described(event) for event in subject.events.all()]
    nights = subject.events.filter(match_rules__isnull=True).order_by("-date")
    seasons = [f"The season {season}." for season in subject.seasons.all()]
    return [f"{counted(subject.players.count(), 'player')}.", *seasons, *(f"{n}." for n in nights)]


def _described(event: Event) -> str:
    scored = Q(hands__isnull=False) | Q(results__isnull=False)
    counts = {
        event.entrant_noun: event.entrants.count(),
        "sign-up": event.sign_ups.filter(booked=True).count(),
        "scored game": Game.objects.filter(scored, round__event=event).distinct().count(),
        "match result": MatchResult.objects.live().filter(match__round__event=event).count(),
        "card": OwnCard.objects.live().filter(entrant__event=event).count(),
    }
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    return f"{event}: {', '.join(parts) or 'nothing yet'}."
