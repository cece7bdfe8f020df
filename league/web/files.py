"""Sending a file to be saved."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# Named here, as Windows has its own ideas of them.
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def attachment(data: bytes, name: str) -> HttpResponse:
    kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    disposition = content_disposition_header(True, name)
    return HttpResponse(data, content_type=kind, headers={"Content-Disposition": disposition or ""})
