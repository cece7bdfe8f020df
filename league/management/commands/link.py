"""The command that prints a link to reset a password."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from league.accounts.services import accounts
from league.management.base import UpcardCommand
from league.management.database import prepare_database
from league.management.serving import last_port
from league.models import User


class Command(UpcardCommand):
    help = "Print a link that works once, and lets someone choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        user = User.objects.filter(email=options["email"].lower()).first()
        if user is None:
            raise CommandError(f"Nobody signs in as {options['email']}.")
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{last_port()}"
        self.stdout.write(address + reverse("welcome", args=[accounts.issue_link(user)]))
