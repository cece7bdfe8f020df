"""The command that runs the web server."""

import datetime as dt
import io
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.urls import reverse

from league.accounts.services import accounts
from league.archives.services import backups
from league.management import demo, serving
from league.management.base import UpcardCommand
from league.management.database import prepare_database
from league.models import User
from league.server import installation, open_browser
from league.server.installation import DEFAULT_PORT

IF_IT_DOES_NOT_OPEN = """\
If it does not open on a phone:
  - Put the phone on the same Wi-Fi as this computer.
  - Allow Python through this computer's firewall.
  - Guest Wi-Fi often keeps devices apart. Turn on one phone's hotspot, join
    this computer and the other phones to it, and start Upcard again."""


def _way_in(port: int) -> str:
    """Return a link that signs in the host.

    Whoever can start Upcard can read all that it holds, so they are taken for its host.
    """
    host = User.objects.order_by("-is_host", "pk").first()
    try:
        secret = accounts.issue_link(host, lasting=dt.timedelta(minutes=5) if host else None)
    except DatabaseError:  # the disk is full
        return f"http://127.0.0.1:{port}/"
    return f"http://127.0.0.1:{port}{reverse('welcome-back' if host else 'welcome', args=[secret])}"


class Command(UpcardCommand):
    help = "Bring the database up to date, and serve Upcard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N")
        parser.add_argument("--lan", action="store_true", help="let the room’s phones join")
        parser.add_argument("--processes", type=int, default=1, metavar="N", choices=range(1, 65))
        parser.add_argument("--open", action="store_true", help="show it in the browser, signed in")
        parser.add_argument("--demo", action="store_true", help="serve a simulated club")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = "0.0.0.0" if options["lan"] else "127.0.0.1", options["port"]
        if not 0 < port < 65536:
            raise CommandError("A port is a number from 1 to 65535.")
        if options["open"] and self._shown_if_running():
            return
        if options["open"]:  # nobody who double-clicks can choose another port
            ports = range(port, min(port + 20, 65536))
            port = next((other for other in ports if serving.is_free(host, other)), port)
        if not serving.is_free(host, port):
            raise CommandError(
                f"Port {port} is in use. Is Upcard running already? If not, add --port {port + 1}."
            )
        prepare_database()
        str(settings.SECRET_KEY)  # made now, before any two processes could race to make it
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(f"Upcard is at {address}/")
        self.stdout.write(f"Its data is in {settings.DATA_FOLDER}")
        if not backups.are_taken():
            self.stdout.write("Its scores are in PostgreSQL, which Upcard does not back up.")
        if options["demo"]:
            self._offer("This club is simulated. To sign in, open", address, demo.organiser())
        elif not User.objects.exists():
            self._offer("To set up your club, open this link, which works once", address, None)
        if options["lan"] and not settings.PUBLIC_URL:
            self._invite_phones(port)
        elif not settings.PUBLIC_URL:
            self.stdout.write(f"\nTo let the room’s phones join, open {address}{reverse('phones')}")
        if options["open"]:
            open_browser.show_once_serving(port, _way_in(port))
        self.stdout.write("\nLeave this window open. Press Ctrl+C to stop.")
        serving.serve(host, port, options["processes"])

    def _shown_if_running(self) -> bool:
        port = serving.last_port()
        if open_browser.instance_on(port) != accounts.instance_mark():
            return False
        self.stdout.write(f"Upcard is running already, at http://127.0.0.1:{port}/")
        open_browser.show(port, _way_in(port))
        return True

    def _offer(self, words: str, address: str, user: User | None) -> None:
        path = reverse("welcome", args=[accounts.issue_link(user)])
        self.stdout.write(f"\n{words}:\n\n    {address}{path}")

    def _invite_phones(self, port: int) -> None:
        addresses = [f"http://{address}:{port}/" for address in installation.lan_addresses()]
        if not addresses:
            self.stdout.write("\nThis computer is on no network. Join the Wi-Fi, then start again.")
            return
        code = io.StringIO()
        segno.make(addresses[0], micro=False).terminal(code, compact=True)
        self.stdout.write(f"\nPhones on this Wi-Fi can open {addresses[0]} Try it now:\n")
        self.stdout.write(code.getvalue() + IF_IT_DOES_NOT_OPEN)
        if addresses[1:]:
            self.stdout.write(f"  - Try this computer's other addresses: {' '.join(addresses[1:])}")
