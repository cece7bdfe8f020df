"""Mail, where a host has set it up. A letter is committed with its cause, and sent by a job."""

import datetime as dt
import hashlib
import logging
import re
import smtplib
from contextlib import suppress
from email.utils import parseaddr
from typing import TypedDict

from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, get_connection
from django.core.validators import validate_email
from django.urls import reverse
from django.utils import timezone

from league.core.errors import Conflict
from league.core.services import jobs, security_facts
from league.core.services.transactions import bump_revision, write_transaction
from league.models import Club, Job, OutgoingEmail, UnsentMessage, Unsubscribe
from league.server import installation

logger = logging.getLogger(__name__)

MOST_TO_AN_ADDRESS_IN_A_DAY = 20
SOONEST_RETRY, LATEST_RETRY = dt.timedelta(seconds=5), dt.timedelta(hours=1)
TRIED_FOR, REMEMBERED_FOR = dt.timedelta(days=2), dt.timedelta(days=60)
_AN_ADDRESS = re.compile(r"[^\s,;<>():]+@[^\s,;<>():]+\w")


class Fallback(TypedDict):
    """The columns of the `UnsentMessage` that stands in for a letter which is refused."""

    club_id: int
    text: str
    people: list[dict[str, str]]


def is_on() -> bool:
    return bool(settings.SENDS_MAIL)


def address_in(contact: str) -> str:
    """The email address in whatever someone gave as a contact. Empty if there is none."""
    for found in _AN_ADDRESS.findall(contact):
        with suppress(ValidationError):
            validate_email(found)
            return str(found)
    return ""


def address_of(path: str) -> str:
    """Never from a request, whose sender chooses its host."""
    port = installation.last_port(settings.DATA_FOLDER)
    return (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + path


def has_room(address: str) -> bool:
    """Anyone can type an address into a form, and must not be able to flood it."""
    today = OutgoingEmail.objects.filter(at__gt=timezone.now() - dt.timedelta(days=1))
    return today.filter(recipient=_digest(address)).count() < MOST_TO_AN_ADDRESS_IN_A_DAY


def send(
    to: str,
    subject: str,
    words: str,
    *,
    once: str,
    asked_for: bool = False,
    fallback: Fallback | None = None,
) -> bool:
    """Whether it will go.

    `once` names its occasion, of which there is no second letter. One that was `asked_for` by its
    reader goes even if they have stopped their mail. If it is refused, organisers see `fallback`.
    """
    if not (settings.SENDS_MAIL and to and has_room(to)):
        return False
    recipient = _digest(to)
    if Unsubscribe.objects.filter(recipient=recipient).exists() and not asked_for:
        return False
    columns = {
        "recipient": recipient,
        "to": to,
        "subject": " ".join(subject.split()),
        "body": words,
        "fallback": fallback,
    }
    letter, is_new = OutgoingEmail.objects.get_or_create(key=_digest(once), defaults=columns)
    if is_new:
        jobs.request(Job.Task.MAIL, letter.pk, Job.Priority.LONG)
    return is_new


def deliver(job: Job) -> None:
    waiting, now = OutgoingEmail.objects.filter(pk=job.target).exclude(to=""), timezone.now()
    if (letter := waiting.first()) is None:
        return
    server = get_connection()
    try:
        server.open()
        server.send_messages([_message(letter)])
    except (OSError, ValueError) as error:  # smtplib's own are among the first
        logger.warning("%s could not be sent: %s", letter, getattr(error, "smtp_code", type(error)))
        if _is_final(error) or now - letter.at > TRIED_FOR:
            give_up(job)
            raise Conflict("The mail server would not take it.") from None
        raise jobs.NotYet(now + min(max(now - letter.at, SOONEST_RETRY), LATEST_RETRY)) from None
    else:
        waiting.update(**OutgoingEmail.SPENT)
    finally:
        with suppress(OSError):  # it has gone, however the goodbye goes
            server.close()
    OutgoingEmail.objects.filter(at__lt=now - REMEMBERED_FOR).delete()


def give_up(job: Job) -> None:
    """Stop trying to send a letter, and tell its club's organisers so."""
    with write_transaction():
        letter = OutgoingEmail.objects.filter(pk=job.target)
        fallback = letter.values_list("fallback", flat=True).first()
        if fallback and (club := Club.objects.filter(pk=fallback["club_id"]).first()):
            UnsentMessage.objects.create(was_refused=True, **fallback)
            bump_revision(club)
        letter.update(**OutgoingEmail.SPENT)


def recipient_in(token: str) -> str | None:
    """Whom a letter's link to stop mail is for."""
    try:
        return _signer().unsign(token)
    except signing.BadSignature:
        return None


def set_stopped(recipient: str, stopped: bool) -> None:
    with write_transaction():
        security_facts.record(security_facts.Kind.UNSUBSCRIBED, recipient, stopped)
        if stopped:
            Unsubscribe.objects.get_or_create(recipient=recipient)
            OutgoingEmail.objects.filter(recipient=recipient).update(**OutgoingEmail.SPENT)
        else:
            Unsubscribe.objects.filter(recipient=recipient).delete()


def withdraw(contact: str) -> None:
    """Whatever has yet to go to someone who is being anonymised."""
    OutgoingEmail.objects.filter(recipient=_digest(address_in(contact))).update(
        **OutgoingEmail.SPENT
    )


def _message(letter: OutgoingEmail) -> EmailMessage:
    stop = address_of(reverse("stop-mail", args=[_signer().sign(letter.recipient)]))
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {
        # The same on every try, so that a mailbox can tell one that was cut off and sent again.
        "Message-ID": f"<{letter.key[:40]}@{domain}>",
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = f"{letter.body}\n\n-- \nSent by Upcard. To get no more of its mail:\n{stop}\n"
    return EmailMessage(letter.subject, body, to=[letter.to], headers=headers)


def _is_final(error: Exception) -> bool:
    """The address or the letter is at fault. A wrong password or sender may yet be put right."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, ValueError) or (
        isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
    )


def _signer() -> signing.Signer:
    return signing.Signer(salt="stop-mail", sep=".")


def _digest(text: str) -> str:
    return hashlib.sha256(text.casefold().encode(errors="backslashreplace")).hexdigest()[:40]
