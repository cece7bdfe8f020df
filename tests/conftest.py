import os
import threading

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.test import Client
from hypothesis import settings
from rest_framework.test import APIClient

from league.accounts.services import accounts
from league.clubs.services import clubs
from league.core.queries import cache as memory
from league.core.services import job_runner
from league.models import User

# The second is here so that it is loaded before the workers start.
pytest_plugins = ["tests.interpreter", "tests.made_once"]

settings.register_profile("upcard", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("upcard")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a test that skips there has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Record the migrations as applied, or a restore would try to apply them."""
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0, skip_checks=True)


@pytest.fixture(autouse=True)
def _empty_cache():
    """Ids come round again, and one test's counts of requests must not be held against the next."""
    memory.clear_all()
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def owner(db):
    return User.objects.create(email="owner@example.org", name="Owner")


@pytest.fixture
def club(owner):
    # London's clock and money, but not its rules: most tests play without the Benny.
    return clubs.create_club("The Crown", owner=owner, time_zone="Europe/Dublin", currency="£")


@pytest.fixture
def organiser(owner):
    """A browser that is signed in as the club's owner."""
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def api(club):
    return APIClient(headers={"Authorization": f"Bearer {accounts.issue_token(club, 'Tests')}"})


@pytest.fixture
def serving(monkeypatch):
    """As in a server, whose own threads are trusted with long jobs."""
    running = threading.Event()
    running.set()
    monkeypatch.setattr(job_runner, "_running", running)
