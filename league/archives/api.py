"""The API for a club's archive."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from league.archives.services import archives
from league.http.api.access import own_club


class Archive(APIView):
    @extend_schema(responses={(200, "application/zip"): bytes})
    def get(self, request: Request) -> HttpResponse:
        """The whole club, with its history."""
        return HttpResponse(archives.export_club(own_club(request)), content_type="application/zip")
