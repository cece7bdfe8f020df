"""A club's published pages. Their addresses are made once, and survive a rename."""

from django.urls import URLPattern, URLResolver, include, path

from league.clubs.views import branding
from league.night_seasons.views import series
from league.play.checkin.views import notices
from league.play.events.views import rules
from league.publishing.views import (
    calendars,
    embeds,
    honours,
    my_night,
    public,
    public_seasons,
    screens,
)

season = [
    path("", public_seasons.tables, name="public-season"),
    path("fixtures/", public_seasons.fixture_list, name="fixture-list"),
    path("fixtures/<slug:division>/", public_seasons.fixture_list, name="fixture-list"),
    path("weeks/", public_seasons.week, name="public-week"),
    path("weeks/<int:number>/", public_seasons.week, name="public-week"),
    path("weeks/<int:number>/newspaper.txt", public_seasons.newspaper, name="newspaper"),
    path("teams/<slug:slug>/", public_seasons.team, name="public-team"),
    path("teams/<slug:slug>/fixtures.ics", public_seasons.calendar, name="calendar"),
    path("screen/", screens.of_season, name="season-screen"),
    path("embed/", embeds.embed_season, name="embed-season"),
    path("<slug:name>.<slug:kind>", embeds.download_season, name="download-season"),
]

event = [
    path("", public.event, name="public-event"),
    path("me/<int:entrant_id>/", my_night.mine, name="my-night"),
    path("me/", my_night.pick, name="pick-name"),
    path("sign-up/", notices.sign_up, name="ask-for-place"),
    path("poster/", notices.poster, name="poster"),
    path("now/", series.current_night, name="current-night"),
    path("night.ics", calendars.night_calendar, name="night-calendar"),
    path("rounds/<int:number>/", public.event, name="public-event"),
    path("games/<int:game_id>/", public.game, name="public-game"),
    path("matches/<int:match_id>/", public_seasons.match, name="public-match"),
    path("averages/", public_seasons.player_averages, name="averages"),
    path("seats/", public.seats, name="seats"),
    path("race/", public.race, name="race"),
    path("rules/", rules.sheet, name="rules-sheet"),
    path("screen/", screens.of_event, name="screen"),
    path("embed/", embeds.embed_event, name="embed-event"),
    path("<slug:name>.<slug:kind>", embeds.download_event, name="download-event"),
]

nights = [
    path("", public.archive, name="archive"),
    path("<slug:series>/", series.next_night, name="next-night"),
    path("<slug:series>/poster/", series.poster, name="series-poster"),
]

players = [
    path("", public.players, name="public-players"),
    path("<slug:slug>/", public.player, name="public-player"),
]

# An event is polled most, so it comes after only the routes that could be taken for its slug.
urlpatterns: list[URLPattern | URLResolver] = [
    path("nights/", include(nights)),
    path("players/", include(players)),
    path("roll-of-honour/", honours.honours, name="honours"),
    path("seasons/<slug:season>/", include(season)),
    path("<slug:event>/", include(event)),
    path("", public.club, name="public-club"),
    path("nights.ics", calendars.club_calendar, name="club-calendar"),
    path("colours-<slug:version>.css", branding.stylesheet, name="club-colours"),
    path("crest-<slug:version>.png", branding.crest, name="club-crest"),
    path("icon-<slug:version>.png", branding.icon, name="club-icon"),
]
