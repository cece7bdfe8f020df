"""What would go with a club, a season or an event, by name."""

from django.db.models import Q

from league.models import Club, Event, Game, MatchResult, OwnCard, Season
from scoring.wording import counted


def what_goes_with(subject: Club | Season | Event) -> list[str]:
    if isinstance(subject, Event):
        codes = subject.club.lasting_codes and subject.tables.filter(match=None).exists()
        return [_described(subject)] + ["Table codes that were printed from it."] * codes
    if isinstance(subject, Season):
        return (
            []
            if not subject.is_pub_league
            else [_described(event) for event in subject.events.all()]
        )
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
