"""The API's reference page."""

from typing import Any

from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response


class Reference(SpectacularSwaggerSplitView):
    """Swagger UI, from this server's own files. It styles itself inline, so that is allowed."""

    def finalize_response(
        self, request: Request, response: Response, *a: Any, **k: Any
    ) -> Response:
        policy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
        response["Content-Security-Policy"] = policy
        return super().finalize_response(request, response, *a, **k)
