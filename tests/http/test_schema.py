"""schemathesis makes requests from the OpenAPI schema, valid and not, against a real club."""

import json
import os
from collections import Counter
from urllib.parse import urlencode

import pytest
import schemathesis
from django.db import OperationalError, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft4Validator
from rest_framework.test import APIClient
from schemathesis import GenerationMode

from league.accounts.services import accounts
from league.clubs import api as clubs
from league.http import throttles
from tests.world import World

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "10"))


@pytest.fixture
def owners(club, owner):
    secret = accounts.issue_token(club, "Owner’s", made_by=owner)
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def check_error(document, method, path, response):
    listed = document["paths"][path][method.lower()]["responses"]
    assert str(response.status_code) in listed, (method, path, response.text)
    shape = listed[str(response.status_code)]["content"]["application/json"]["schema"]
    Draft4Validator(shape | {"components": document["components"]}).validate(response.json())


@pytest.mark.long
def test_every_request_that_the_schema_suggests_works_or_gets_an_error_that_it_lists(club, owners):
    world, statuses = World(club), Counter()
    document = owners.get("/api/v1/schema/").json()
    schema = schemathesis.openapi.from_dict(document)

    def send(case):
        # Made-up ids would get no further than 404.
        path = case.path.format(**world.values)
        body = json.dumps(case.body, default=str) if case.media_type else ""
        query = {name: value for name, value in (case.query or {}).items() if value is not None}
        with transaction.atomic():
            response = owners.generic(
                case.method, path, body, "application/json", QUERY_STRING=urlencode(query)
            )
            transaction.set_rollback(True)
        statuses[response.status_code // 100] += 1
        assert response.status_code < 500
        if response.status_code >= 400:
            check_error(document, case.method, case.path, response)

    for operation in (found.ok() for found in schema.get_all_operations()):
        takes_input = operation.body or operation.query
        modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)
        quick = {"phases": [Phase.generate], "suppress_health_check": list(HealthCheck)}
        settings(max_examples=EXAMPLES if takes_input else 1, **quick)(given(cases)(send))()
    assert statuses[2] > 100


def test_each_kind_of_error_has_the_shape_that_the_schema_gives(club, api, owners, monkeypatch):
    world, document = World(club), api.get("/api/v1/schema/").json()
    stranger, met = APIClient(headers={"Authorization": "Bearer unknown"}), set()

    def refused(status, caller, method, path, body=None, own=(), **options):
        path = f"/api/v1/{path}"
        address = path.format(**world.values | dict(own))
        response = getattr(caller, method)(address, body, **options)
        assert response.status_code == status, response.text
        check_error(document, method, path, response)
        met.add(str(status))
        return response.json()

    def away(request):
        raise OperationalError

    assert "name" in refused(400, api, "post", "events/", {})
    assert "non_field_errors" in refused(400, api, "post", "events/", [])
    assert "teams" in refused(400, api, "post", "seasons/", {"teams": [{"players": [[]]}]})
    refused(400, api, "post", "events/", "{", content_type="application/json")
    refused(400, api, "get", "history/", {"round": "x"})
    refused(400, api, "get", "events/{event_id}/standings/", {"after": "x"})
    refused(401, APIClient(), "get", "club/")
    refused(401, stranger, "post", "play/", {})
    refused(403, api, "get", "members/")
    refused(404, api, "get", "games/{game_id}/", own={"game_id": 10**9})
    refused(404, api, "get", "games/{game_id}/", own={"game_id": "x"})
    founder = {"member_id": club.members.get(role="owner").pk}
    club.members.update(role="owner")
    assert "agreed" in refused(409, owners, "delete", "members/{member_id}/", own=founder)
    hand = world.with_own_ids({"key": "another", "number": 1, "maker": 1, "tricks": 5})
    refused(409, api, "post", "games/{game_id}/hands/", hand)
    chunks = {"HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_LENGTH": ""}
    refused(411, api, "post", "events/", {}, **chunks)
    refused(413, api, "post", "events/", {"name": "x" * 2**21})
    refused(415, api, "post", "events/", "Night", content_type="text/plain")
    key = {"Idempotency-Key": "one"}
    owners.post("/api/v1/invitations/", {"label": "Kit", "role": "scorer"}, headers=key)
    refused(422, owners, "post", "invitations/", {}, headers=key)
    for throttle in (throttles.CasualGames, throttles.PlacesAskedFor, throttles.LinkWrites):
        monkeypatch.setattr(throttle, "rate", "0/hour")
    refused(429, api, "post", "play/", {})
    refused(429, api, "post", "events/{event_id}/sign-ups/", {"name": "Ida"}, world.coming)
    refused(429, api, "patch", "sign-ups/{key}/", {}, world.exceptions["OwnSignUp"])
    monkeypatch.setattr(clubs, "own_club", away)
    refused(503, api, "get", "club/")

    operations = [each for methods in document["paths"].values() for each in methods.values()]
    assert met == {status for each in operations for status in each["responses"] if status >= "400"}
