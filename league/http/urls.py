"""Routes for the API's schema and reference."""

from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from league.http.api import docs
from league.http.routes import Routes

routes = Routes(
    site=[
        path("api/docs/", docs.Reference.as_view(url_name="api-schema"), name="api-docs"),
    ],
    api=[
        path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    ],
)
