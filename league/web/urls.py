from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from league.web.views import (
    accounts,
    captains,
    clubs,
    console,
    entrants,
    events,
    fixtures,
    games,
    matches,
    own_cards,
    pad,
    public,
    public_seasons,
    seasons,
    status,
    teams,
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
    path("matches/<int:match_id>/", matches.match, name="match"),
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

running_a_season = [
    path("", seasons.overview, name="season"),
    path("teams/", teams.listing, name="teams"),
    path("teams/<slug:slug>/", teams.team, name="team"),
    path("teams/<slug:slug>/withdrawal/", teams.withdrawal, name="withdrawal"),
    path("teams/<slug:slug>/replace/", teams.replace_link, name="replace-team-link"),
    path("pubs/<int:venue_id>/", teams.venue, name="venue"),
    path("fixtures/", fixtures.listing, name="fixtures"),
    path("fixtures/change/", fixtures.change, name="change-fixtures"),
    path("weeks/", fixtures.week, name="week"),
    path("weeks/<int:number>/", fixtures.week, name="week"),
    path("tables/", seasons.tables, name="tables"),
    path("history/", seasons.history, name="season-history"),
    path("settings/", seasons.season_settings, name="season-settings"),
    path("next/", seasons.next_season, name="next-season"),
    path("delete/", seasons.delete_season, name="delete-season"),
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
    path("seasons/new/", seasons.new_season, name="new-season"),
    path("seasons/<slug:season>/", include(running_a_season)),
]

published_season = [
    path("", public_seasons.tables, name="public-season"),
    path("weeks/", public_seasons.week, name="public-week"),
    path("weeks/<int:number>/", public_seasons.week, name="public-week"),
    path("weeks/<int:number>/newspaper.txt", public_seasons.newspaper, name="newspaper"),
    path("teams/<slug:slug>/", public_seasons.team, name="public-team"),
    path("teams/<slug:slug>/fixtures.ics", public_seasons.calendar, name="calendar"),
]

published: list[URLPattern | URLResolver] = [
    path("", public.club, name="public-club"),
    path("seasons/<slug:season>/", include(published_season)),
    path("<slug:event>/averages/", public_seasons.player_averages, name="averages"),
    path("<slug:event>/matches/<int:match_id>/", public_seasons.match, name="public-match"),
    path("<slug:event>/", public.event, name="public-event"),
    path("<slug:event>/rounds/<int:number>/", public.event, name="public-event"),
    path("<slug:event>/games/<int:game_id>/", public.game, name="public-game"),
]

urlpatterns = [
    path("c/<slug:club>/", include(published)),
    path("t/<slug:key>/", pad.pad, name="pad"),
    path("t/<slug:key>/sync/", pad.sync, name="pad-sync"),
    path("team/<slug:key>/", captains.fixtures, name="captain"),
    path("team/<slug:key>/matches/<int:match_id>/", captains.match, name="captains-match"),
    path("", accounts.home, name="home"),
    path("healthz", status.health, name="health"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("welcome/<slug:secret>/", accounts.welcome, name="welcome"),
    path("run/new/", clubs.new_club, name="new-club"),
    path("run/<slug:club>/", include(running_a_club)),
]
