from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView

from league.api import docs, events, games, rounds

event = [
    path("", events.OneEvent.as_view()),
    path("standings/", events.Standings.as_view()),
    path("finish/", events.Finish.as_view()),
    path("history/", events.History.as_view()),
    path("play-offs/", events.PlayOffs.as_view()),
    path("entrants/", events.Entrants.as_view()),
    path("entrants/<int:entrant_id>/", events.OneEntrant.as_view()),
    path("entrants/<int:entrant_id>/card/", events.EntrantCard.as_view()),
    path("entrants/<int:entrant_id>/adjustments/", events.EntrantAdjustments.as_view()),
    path("rounds/", rounds.Rounds.as_view()),
    path("rounds/<int:number>/", rounds.OneRound.as_view()),
    path("rounds/<int:number>/clock/", rounds.RoundClock.as_view()),
    path("tables/", rounds.Tables.as_view()),
    path("tables/<int:number>/link/", rounds.TableLink.as_view()),
    path("disputes/", games.Disputes.as_view()),
]

game = [
    path("", games.OneGame.as_view()),
    path("hands/", games.Hands.as_view()),
    path("hands/<int:number>/", games.OneHand.as_view()),
    path("undo/", games.Undo.as_view()),
    path("result/", games.GameResultView.as_view()),
]

urlpatterns = [
    path("v1/events/", events.Events.as_view()),
    path("v1/events/<int:event_id>/", include(event)),
    path("v1/games/<int:game_id>/", include(game)),
    path("v1/disputes/<int:dispute_id>/ruling/", games.DisputeRuling.as_view()),
    path("v1/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", docs.Reference.as_view(url_name="api-schema"), name="api-docs"),
]
