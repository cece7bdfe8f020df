"""The occasions on which players and captains are written to. Call these under the lock."""

import datetime as dt

from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from league.models import Match, Season, SignUp, Team
from league.queries import messages
from league.queries.chasing import to_do
from league.services import mail
from league.services.clubs import today
from league.services.writing import editing

# A card is asked for on the second day after its match, and an old one is let be.
CARDS_CHASED = range(2, 15)
_SECONDS_BETWEEN_LOOKS = 20


def signed_up(row: SignUp) -> None:
    """Once for a sign-up, or changing its contact would be a way to write to anyone."""
    words = messages.signed_up(row.event, waiting=row.state == SignUp.State.WAITING)
    _to_player(row, f"Your sign-up for {row.event}", words, f"signed up {row.key}")


def moved_up(row: SignUp) -> None:
    subject, words = f"You have a place at {row.event}", messages.moved_up(row.event)
    _to_player(row, subject, words, f"moved up {row.key} {timezone.now()}")


def match_moved(match: Match) -> None:
    """Not where a date is only being put on record."""
    if mail.is_on() and (match.moved_to or dt.date.max) >= today(match.event.club):
        for team in filter(None, (match.home.team, match.away.team)):
            occasion = f"moved {match.pk} {team.pk} {timezone.now()}"
            _to_captain(
                team, match, f"{match}: a change of date", messages.match_moved(match), occasion
            )


def chase_cards() -> None:
    """For the server's sweep. It takes the lock itself."""
    if not (mail.is_on() and cache.add("chased-cards", True, _SECONDS_BETWEEN_LOOKS)):
        return
    reachable = Team.objects.exclude(email="").values("season")
    for season in Season.objects.filter(pk__in=reachable, closed=False).select_related("club"):
        now = today(season.club)
        if cache.add(f"chased-{season.pk}-{season.revision}-{now}", True, 3600):
            _chase(season, now)


def _chase(season: Season, now: dt.date) -> None:
    found = to_do(season, now)
    for sheet, _, reminders in (*found.missing, *found.overdue):
        if sheet.date and (now - sheet.date).days in CARDS_CHASED:
            for team, words in (reminder for reminder in reminders if reminder.team.email):
                occasion = f"card {sheet.match.calendar_id} {sheet.date} {sheet.state} {team.pk}"
                with editing(season):
                    _to_captain(team, sheet.match, f"The card for {sheet.match}", words, occasion)


def _to_player(row: SignUp, subject: str, words: str, occasion: str) -> None:
    if mail.is_on():
        link = mail.address_of(reverse("own-sign-up", args=[row.key]))
        body = messages.with_own_link(words, link)
        mail.send(mail.address_in(row.contact), subject, body, once=occasion)


def _to_captain(team: Team, match: Match, subject: str, words: str, occasion: str) -> None:
    link = mail.address_of(reverse("captains-match", args=[team.key, match.pk]))
    body = f"{words}\n\nYour own page for this match:\n{link}\n\n{team.season.club}"
    mail.send(team.email, subject, body, once=occasion)
