from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from league.web.views import (
    accounts,
    clubs,
    console,
    entrants,
    events,
    games,
    own_cards,
    pad,
    public,
    status,
)

running_an_event = [
    path("", console.console, name="console"),
    path("rounds/<int:number>/", console.console, name="console"),
    path("rounds/<int:number>/draw/", console.draw, name="draw"),
    path("rounds/<int:number>/take-back/", console.take_back, name="take-back"),
    path("rounds/<int:number>/clock/", console.clock, name="clock"),
    path("finish/", console.finish, name="finish"),
    path("reopen/", console.reopen, name="reopen"),
    path("games/<int:game_id>/", games.game, name="game"),
    path("games/<int:game_id>/hands/<int:number>/", games.correct_hand, name="correct-hand"),
    path("disputes/<int:dispute_id>/", games.settle_dispute, name="settle-dispute"),
    path("cards/", own_cards.enter, name="own-cards"),
    path("cards/<int:entrant_id>/", own_cards.enter, name="own-cards"),
    path("players/", entrants.door, name="entrants"),
    path("players/<int:entrant_id>/leave/", entrants.leave, name="leave"),
    path("standings/", entrants.rulings, name="rulings"),
    path("penalties/<int:ruling_id>/cancel/", entrants.cancel_adjustment, name="cancel-adjustment"),
    path("play-offs/<int:ruling_id>/cancel/", entrants.cancel_play_off, name="cancel-play-off"),
    path("tables/", events.table_links, name="table-links"),
    path("tables/<int:number>/replace/", events.replace_link, name="replace-link"),
    path("history/", events.history, name="history"),
    path("settings/", events.event_settings, name="event-settings"),
    path("delete/", events.delete_event, name="delete-event"),
]

running_a_club: list[URLPattern | URLResolver] = [
    path("", clubs.overview, name="club"),
    path("players/", clubs.players, name="players"),
    path("players/<int:player_id>/", clubs.player, name="player"),
    path("settings/", clubs.club_settings, name="club-settings"),
    path("tokens/", clubs.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", clubs.revoke_token, name="revoke-token"),
    path("events/new/", events.new_event, name="new-event"),
    path("events/<slug:event>/", include(running_an_event)),
]

published = [
    path("", public.club, name="public-club"),
    path("<slug:event>/", public.event, name="public-event"),
    path("<slug:event>/rounds/<int:number>/", public.event, name="public-event"),
    path("<slug:event>/games/<int:game_id>/", public.game, name="public-game"),
]

urlpatterns = [
    path("c/<slug:club>/", include(published)),
    path("t/<slug:key>/", pad.pad, name="pad"),
    path("t/<slug:key>/sync/", pad.sync, name="pad-sync"),
    path("", accounts.home, name="home"),
    path("healthz", status.health, name="health"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<slug:secret>/", accounts.welcome, name="welcome"),
    path("run/new/", clubs.new_club, name="new-club"),
    path("run/<slug:club>/", include(running_a_club)),
]
