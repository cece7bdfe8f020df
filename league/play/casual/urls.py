"""Routes for casual games."""

from django.urls import path

from league.http.routes import Routes
from league.play.casual import api, views

routes = Routes(
    site=[
        path("t/<slug:key>/keep/", views.keep, name="keep-games"),
        path("play/", views.play, name="play"),
        path("watch/<slug:secret>/", views.watch, name="watch"),
    ],
    api=[
        path("play/", api.Play.as_view()),
    ],
)
