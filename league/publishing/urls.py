"""Routes for sharing, printing and the seating chart."""

from django.urls import path

from league.http.routes import Routes
from league.publishing.views import paper, seating_charts

routes = Routes(
    site=[
        path("chart/", seating_charts.chart, name="chart"),
    ],
    event=[
        path("share/", paper.share_event, name="share"),
        path("scorecards/", paper.scorecards, name="scorecards"),
    ],
    season=[
        path("share/", paper.share_season, name="share-season"),
        path("cards/", paper.match_cards, name="match-cards"),
        path("weeks/<int:number>/cards/", paper.match_cards, name="match-cards"),
    ],
)
