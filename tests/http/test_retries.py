"""A retried write gets its first answer at once, wherever the first attempt was cut off."""

from unittest.mock import Mock

import pytest
from nacl.exceptions import CryptoError

from league.core.services import idempotency, job_runner
from league.models import IdempotencyRecord, SignUp, Upload
from tests.nights import night

KEY = {"Idempotency-Key": "once"}


class Killed(BaseException):
    """Nothing catches it, as nothing catches a kill."""


def test_a_write_is_not_kept_without_its_answer(club, api, monkeypatch):
    event = night(club, [], drawn=0, sign_up_open=True)
    address = f"/api/v1/events/{event.pk}/sign-ups/"
    with monkeypatch.context() as patch:
        patch.setattr("league.http.idempotency._packed", Mock(side_effect=Killed))
        with pytest.raises(Killed):
            api.post(address, {"name": "Ann"}, headers=KEY)
    assert (SignUp.objects.count(), IdempotencyRecord.objects.count()) == (0, 0)
    first, again = (api.post(address, {"name": "Ann"}, headers=KEY) for _ in range(2))
    assert (first.status_code, again.json()["key"]) == (201, SignUp.objects.get().key)


def test_a_request_that_was_killed_while_it_waited_for_a_job_says_where_to_look(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(job_runner, "_do_here", Mock(side_effect=Killed))
        with pytest.raises(Killed):
            api.post("/api/v1/imports/", {"text": "Name\nAnn"}, headers=KEY)
    IdempotencyRecord.objects.update(
        at=IdempotencyRecord.objects.get().at - idempotency.WAIT_FOR_ANOTHER_SERVER
    )
    monkeypatch.setattr("time.sleep", Mock(side_effect=AssertionError("It waited.")))
    again = api.post("/api/v1/imports/", {"text": "Name\nAnn"}, headers=KEY)
    assert (again.status_code, again.json()["id"]) == (202, Upload.objects.get().pk)


def test_a_stored_answer_cannot_be_read_without_its_senders_key(club, api):
    event = night(club, [], drawn=0, sign_up_open=True)
    api.post(f"/api/v1/events/{event.pk}/sign-ups/", {"name": "Ann"}, headers=KEY)
    with pytest.raises(CryptoError):
        idempotency.IdempotencyKey(b"a guess", "", bytes).box.decrypt(
            bytes(IdempotencyRecord.objects.get().answer)
        )
