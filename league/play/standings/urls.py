"""Routes for standings, point adjustments and play-offs."""

from django.urls import path

from league.http.routes import Routes
from league.play.standings import api, views

routes = Routes(
    event=[
        path("standings/", views.rulings, name="rulings"),
        path(
            "penalties/<int:ruling_id>/cancel/", views.cancel_adjustment, name="cancel-adjustment"
        ),
        path("play-offs/<int:ruling_id>/cancel/", views.cancel_play_off, name="cancel-play-off"),
    ],
    api=[
        path("events/<int:event_id>/standings/", api.Standings.as_view()),
        path("events/<int:event_id>/play-offs/", api.PlayOffs.as_view()),
        path(
            "events/<int:event_id>/entrants/<int:entrant_id>/adjustments/",
            api.EntrantAdjustments.as_view(),
        ),
    ],
)
