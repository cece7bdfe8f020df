"""Routes for stages and cups."""

from django.urls import path

from league.http.routes import Routes
from league.stages import api, views

routes = Routes(
    event=[
        path("what-next/", views.after_event, name="what-next"),
        path("knockout/", views.after_event, {"choice": "knockout"}, name="new-knockout"),
        path("seeds/keep/", views.keep_seeds, name="keep-seeds"),
    ],
    season=[
        path("cups/new/pairs/", views.new_players_cup, name="new-players-cup"),
        path("what-next/", views.after_season, name="after-season"),
        path("play-offs/new/", views.after_season, {"choice": "knockout"}, name="new-play-offs"),
        path("cups/new/", views.new_cup, name="new-cup"),
    ],
    api=[
        path("events/<int:event_id>/bracket/", api.Bracket.as_view()),
        path("events/<int:event_id>/knockouts/", api.Knockouts.as_view()),
        path("events/<int:event_id>/stages/", api.Stages.as_view()),
        path("seasons/<int:season_id>/stages/", api.SeasonStages.as_view()),
        path("events/<int:event_id>/seeds/", api.KeptSeeds.as_view()),
        path("seasons/<int:season_id>/cups/", api.Cups.as_view()),
        path("seasons/<int:season_id>/players-cups/", api.PlayersCups.as_view()),
    ],
)
