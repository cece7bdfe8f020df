"""API error responses. Each has a `detail` to show to a person, and lists faults by field."""

from typing import Any

from django.db import DataError
from django.http import Http404
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from league.core.errors import SERVICE_ERRORS, Conflict


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Conflict):
        return Response({"detail": str(error), **error.standing}, status=409)
    if isinstance(error, SERVICE_ERRORS):
        field = getattr(error, "field", None)
        by_field = {field: [str(error)]} if field else {}
        return Response({"detail": str(error), **by_field}, status=400)
    if isinstance(error, ValidationError) and isinstance(error.detail, dict):
        return Response({"detail": _first(error.detail), **error.detail}, status=400)
    if isinstance(error, DataError | UnicodeEncodeError):
        return Response(
            {"detail": "Something in this request cannot be stored as text."}, status=400
        )
    if isinstance(error, Http404):
        error = NotFound("There is nothing at this address.")
    return exception_handler(error, context)


def _first(faults: Any) -> str:
    if isinstance(faults, dict):
        field, fault = next(iter(faults.items()))
        return _first(fault) if field == "non_field_errors" else f"{field}: {_first(fault)}"
    return _first(next(filter(None, faults))) if isinstance(faults, list) else str(faults)
