from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView

from league.api import (
    clubs,
    docs,
    entrants,
    events,
    files,
    games,
    history,
    knockouts,
    matches,
    nights,
    rounds,
    rules,
    seasons,
    teams,
)

event = [
    path("", events.OneEvent.as_view()),
    path("standings/", events.Standings.as_view()),
    path("averages/", seasons.Averages.as_view()),
    path("finish/", events.Finish.as_view()),
    path("history/", history.History.as_view()),
    path("play-offs/", entrants.PlayOffs.as_view()),
    path("entrants/", entrants.Entrants.as_view()),
    path("entrants/<int:entrant_id>/", entrants.OneEntrant.as_view()),
    path("entrants/<int:entrant_id>/card/", entrants.EntrantCard.as_view()),
    path("entrants/<int:entrant_id>/card/move/", entrants.EntrantCardMove.as_view()),
    path("entrants/<int:entrant_id>/adjustments/", entrants.EntrantAdjustments.as_view()),
    path("entrants/<int:entrant_id>/departure/", entrants.Departures.as_view()),
    path("rules/", rules.Sheet.as_view()),
    path("rules/trials/", rules.Trials.as_view()),
    path("rounds/<int:number>/time/", rounds.TimeCalled.as_view()),
    path("prizes/", nights.Prizes.as_view()),
    path("hands/", files.HandsFile.as_view()),
    path("bracket/", knockouts.Bracket.as_view()),
    path("knockouts/", knockouts.Knockouts.as_view()),
    path("seeds/", knockouts.KeptSeeds.as_view()),
    path("late-tables/", rounds.LateTables.as_view()),
    path("rounds/<int:number>/swaps/", rounds.Swaps.as_view()),
    path("rounds/<int:number>/date/", rounds.RoundDate.as_view()),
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
    path("penalties/", games.Penalties.as_view()),
    path("recording/", games.GameRecording.as_view()),
    path("referee/", rules.Referee.as_view()),
    path("undo/", games.Undo.as_view()),
    path("result/", games.GameResultView.as_view()),
]

season = [
    path("", seasons.OneSeason.as_view()),
    path("teams/", teams.Teams.as_view()),
    path("fixtures/", seasons.Fixtures.as_view()),
    path("to-do/", seasons.ToDo.as_view()),
    path("cups/", knockouts.Cups.as_view()),
    path("closing/", seasons.Closing.as_view()),
    path("history/", history.SeasonHistory.as_view()),
    path("next/", seasons.NextSeason.as_view()),
]

team = [
    path("", teams.OneTeam.as_view()),
    path("withdrawal/", teams.Withdrawal.as_view()),
    path("transfers/", teams.Transfers.as_view()),
    path("link/", teams.TeamLink.as_view()),
]

match = [
    path("", matches.OneMatch.as_view()),
    path("result/", matches.MatchResultView.as_view()),
    path("date/", matches.MatchDate.as_view()),
    path("line-up/", matches.MatchLineUp.as_view()),
    path("line-up/flags/", matches.LineUpNoted.as_view()),
    path("cards/", matches.MatchCards.as_view()),
    path("disputes/", matches.MatchDisputes.as_view()),
]

urlpatterns = [
    path("v1/club/", clubs.OwnClub.as_view()),
    path("v1/club/archive/", files.Archive.as_view()),
    path("v1/history/", history.ClubHistory.as_view()),
    path("v1/history/<int:line_id>/undo/", history.Undoing.as_view()),
    path("v1/imports/", files.Imports.as_view()),
    path("v1/imports/<int:import_id>/", files.OneImport.as_view()),
    path("v1/players/<int:player_id>/merge/", clubs.Merges.as_view()),
    path("v1/players/", clubs.Players.as_view()),
    path("v1/players/<int:player_id>/", clubs.OnePlayer.as_view()),
    path("v1/players/<int:player_id>/anonymity/", clubs.Anonymity.as_view()),
    path("v1/night-seasons/", nights.NightsSeasons.as_view()),
    path("v1/night-seasons/<int:season_id>/", nights.OneNightsSeason.as_view()),
    path("v1/rules/", rules.RuleSets.as_view()),
    path("v1/rules/<int:rules_id>/", rules.OneRuleSet.as_view()),
    path("v1/seasons/", seasons.Seasons.as_view()),
    path("v1/seasons/<int:season_id>/", include(season)),
    path("v1/teams/<int:team_id>/", include(team)),
    path("v1/venues/<int:venue_id>/", teams.OneVenue.as_view()),
    path("v1/matches/<int:match_id>/", include(match)),
    path("v1/events/", events.Events.as_view()),
    path("v1/events/<int:event_id>/", include(event)),
    path("v1/games/<int:game_id>/", include(game)),
    path("v1/disputes/<int:dispute_id>/ruling/", games.DisputeRuling.as_view()),
    path("v1/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", docs.Reference.as_view(url_name="api-schema"), name="api-docs"),
]
