import pytest
from django.db import transaction

from tests.writes.steps import Stage


@pytest.fixture(scope="module")
def built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield Stage()
        transaction.set_rollback(True)


@pytest.fixture
def stage(built, db, settings):
    settings.OPEN_SIGN_UP = True
    return built
