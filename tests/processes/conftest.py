import pytest

from tests.postgres import Postgres
from tests.running import Installation


@pytest.fixture
def upcard(tmp_path):
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server
