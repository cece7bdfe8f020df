"""Routes for the console, draws, seating and tables."""

from django.urls import path

from league.http.routes import Routes
from league.play.rounds import api
from league.play.rounds.views import console, seating

routes = Routes(
    event=[
        path("", console.console, name="console"),
        path("rounds/<int:number>/", console.console, name="console"),
        path("rounds/<int:number>/draw/", console.draw, name="draw"),
        path("rounds/<int:number>/take-back/", console.take_back, name="take-back"),
        path("rounds/<int:number>/clock/", console.clock, name="clock"),
        path("rounds/<int:number>/preview/", seating.preview, name="preview"),
        path("rounds/<int:number>/seating/", seating.seating, name="seating"),
        path("seat-waiting/", seating.seat_waiting, name="seat-waiting"),
        path("rounds/<int:number>/time/", console.call_time, name="call-time"),
        path("autopilot/", console.autopilot, name="autopilot"),
        path("finish/", console.finish, name="finish"),
        path("reopen/", console.reopen, name="reopen"),
    ],
    api=[
        path("events/<int:event_id>/rounds/<int:number>/time/", api.TimeCalled.as_view()),
        path("events/<int:event_id>/late-tables/", api.LateTables.as_view()),
        path("events/<int:event_id>/rounds/<int:number>/swaps/", api.Swaps.as_view()),
        path("events/<int:event_id>/rounds/<int:number>/date/", api.RoundDate.as_view()),
        path("events/<int:event_id>/rounds/", api.Rounds.as_view()),
        path("events/<int:event_id>/rounds/<int:number>/", api.OneRound.as_view()),
        path("events/<int:event_id>/rounds/<int:number>/clock/", api.RoundClock.as_view()),
        path("events/<int:event_id>/tables/", api.Tables.as_view()),
        path("events/<int:event_id>/tables/<int:number>/link/", api.TableLink.as_view()),
    ],
)
