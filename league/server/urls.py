"""Routes for the health check and the page that lets phones join."""

from django.urls import path

from league.http.routes import Routes
from league.server.views import phones, status

routes = Routes(
    site=[
        path("healthz", status.health, name="health"),
        path("phones/", phones.phones, name="phones"),
    ],
)
