"""Routes for knockouts, play-offs and cups."""

from django.urls import path

from league.http.routes import Routes
from league.stages import api, views

routes = Routes(
    event=[
        path("knockout/", views.new_knockout, name="new-knockout"),
        path("seeds/keep/", views.keep_seeds, name="keep-seeds"),
    ],
    season=[
        path("cups/new/pairs/", views.new_players_cup, name="new-players-cup"),
        path("play-offs/new/", views.new_play_offs, name="new-play-offs"),
        path("cups/new/", views.new_cup, name="new-cup"),
    ],
    api=[
        path("events/<int:event_id>/bracket/", api.Bracket.as_view()),
        path("events/<int:event_id>/knockouts/", api.Knockouts.as_view()),
        path("events/<int:event_id>/seeds/", api.KeptSeeds.as_view()),
        path("seasons/<int:season_id>/cups/", api.Cups.as_view()),
        path("seasons/<int:season_id>/players-cups/", api.PlayersCups.as_view()),
    ],
)
