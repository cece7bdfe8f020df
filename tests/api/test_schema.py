"""schemathesis makes requests from the OpenAPI schema, valid and not, against a real club."""

import json
import os
from collections import Counter
from urllib.parse import urlencode

import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.world import World

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "10"))


def test_no_request_that_the_schema_suggests_is_a_server_error(club, api):
    world, statuses = World(club), Counter()
    schema = schemathesis.openapi.from_dict(api.get("/api/v1/schema/").json())

    def send(case):
        # Made-up ids would get no further than 404.
        path = case.path.format(**world.values)
        body = json.dumps(case.body, default=str) if case.media_type else ""
        query = {name: value for name, value in (case.query or {}).items() if value is not None}
        with transaction.atomic():
            response = api.generic(
                case.method, path, body, "application/json", QUERY_STRING=urlencode(query)
            )
            transaction.set_rollback(True)
        statuses[response.status_code // 100] += 1
        assert response.status_code < 500

    for operation in (found.ok() for found in schema.get_all_operations()):
        takes_input = operation.body or operation.query
        modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)
        quick = {"phases": [Phase.generate], "suppress_health_check": list(HealthCheck)}
        settings(max_examples=EXAMPLES if takes_input else 1, **quick)(given(cases)(send))()
    assert statuses[2] > 100
