"""A league match's card: the line-up, the games' scores, and the captains' agreement on them.

`side` says which captain is writing. None is the secretary, whose card needs nobody's consent.
"""

from collections.abc import Sequence
from random import Random

from django.db.models import F, Q

from league.clubs.services.clubs import today
from league.clubs.services.players import players_called
from league.core.errors import Conflict, Invalid
from league.core.services.actors import Actor
from league.core.services.history import record
from league.core.services.naming import refuse_twins
from league.core.services.transactions import lock_and_refresh
from league.limits import MAX_NOTE_LENGTH, MAX_SCORE, MAX_SQUAD
from league.models import (
    Change,
    Entrant,
    Game,
    GameResult,
    Match,
    MatchCard,
    Registration,
    Seat,
    Table,
)
from league.models.fields import new_seed
from league.play.games.queries.match_sheet import CardScores, MatchSheet
from league.play.games.queries.matches import match_sheet
from league.play.games.services.after_scoring import after_result
from league.pub_leagues.queries.line_ups import line_up
from league.pub_leagues.services import matches
from league.pub_leagues.services.matches import close, league_of
from league.text.history_actions import Action
from league.text.mentions import PLAYER, id_in, mention
from league.text.names import tidy
from scoring import ImpossibleScore, Rules, check_totals
from scoring.game import needs_deciding_hand
from scoring.league_rules import LeagueRules
from scoring.match import counted_games, match_score, playing_order
from scoring.settlement import Settlement

Kind = GameResult.Kind


def set_line_up(
    match: Match,
    names: Sequence[Sequence[str]],
    *,
    side: int | None,
    by: Actor,
    drawn: int | None = None,
) -> None:
    """Name each team's players, pair by pair, and lay out the games. A name may be left empty.

    `drawn` is the side whose names came by lot.
    """
    with lock_and_refresh(match):
        league, sheet = league_of(match), _open_to(match, side)
        _refuse_without_cards(league)
        if [len(team) for team in names] != [league.players] * 2:
            raise Invalid(f"Give {league.players} places for each team.", "line_up")
        typed = [name for team in names for name in team if name.strip()]
        called = players_called(match.event.club, typed, "line_up")
        refuse_twins((player.name for player in called), "line_up")
        found = iter(called)
        players = [[next(found).pk if name.strip() else None for name in team] for team in names]
        standing = [[seat and seat.player for seat in team] for team in line_up(sheet)]
        if sheet.games and players == standing and drawn is None:
            return
        if side is not None:
            _check_other_team(sheet, 1 - side, standing[1 - side], players[1 - side], by)
        _seat(sheet, players)
        Match.objects.filter(pk=match.pk).update(line_up_noted=False)
        before, after = (
            [[mention(PLAYER, pk) if pk else None for pk in team] for team in teams]
            for teams in (standing, players)
        )
        record(
            match, Action.LINE_UP, by=by, sides=sheet.sides, before=before, after=after, drawn=drawn
        )
        if league.signing:
            _undo_mistaken_signings(sheet, {pk for team in standing for pk in team if pk})
            for entrant, now in zip(sheet.sides, players, strict=True):
                _sign(sheet, entrant, set(filter(None, now)), by)


def draw_line_up(
    match: Match, here: Sequence[str], *, team: int, side: int | None, by: Actor
) -> None:
    """Draw by lot who of those `here` plays for the side `team`, and with whom.

    A captain draws once: a lot that could be drawn until it pleased would be a choice.
    """
    with lock_and_refresh(match):
        league, sheet = league_of(match), _open_to(match, side)
        refuse_twins(here, "here")
        if sheet.started:
            raise Conflict("This match has a score, so it is too late to draw its pairs.")
        if side is not None and match.changes.filter(action=Action.LINE_UP, data__drawn=team):
            raise Conflict("Your pairs are drawn already. Only the secretary can draw them again.")
        if not league.players <= len(here) <= MAX_SQUAD:
            raise Invalid(f"Name from {league.players} to {MAX_SQUAD} who are here.", "here")
        names = [[seat.name if seat else "" for seat in places] for places in line_up(sheet)]
        names[team] = Random(new_seed()).sample(here, league.players)
        set_line_up(match, names, side=side, by=by, drawn=team)


def send_card(match: Match, scores: CardScores, *, side: int | None, by: Actor) -> None:
    """Report every game. Two cards that agree settle the match; two that differ are a dispute."""
    with lock_and_refresh(match):
        league, sheet = league_of(match), match_sheet(match)
        _refuse_without_cards(league)
        scores = [_normalised(score, sheet.event.rules) for score in scores]
        if (
            match.settled
            and scores == [game.on_a_card for game in sheet.counted_games]
            and not sheet.result
        ):
            return
        _open_to(match, side)
        _check_scores(sheet, scores, league)
        if side is not None and sheet.scores_from(side) == scores:
            return
        if not sheet.games:
            _seat(sheet, [[None] * league.players] * 2)
        theirs = next((card for card in sheet.cards if card.side != side), None)
        if side is None or (theirs and theirs.scores == scores):
            _accept(sheet, scores, Action.CARD_SENT, by)
            return
        change = _record(sheet, scores, Action.CARD_SENT, by, settled=False)
        # An objection was to the card that this one replaces, so long as they get to see this one.
        answered = Q(scores=[]) if league.confirmation and sheet.scores_from(side) else Q()
        MatchCard.objects.filter(Q(side=side) | answered, match=match).supersede(change)
        # Their own objection stays with their card for as long as there is something to settle.
        is_contested = bool(theirs and theirs.scores) or sheet.contradicts_pads(scores)
        objection = sheet.objection_from(side) if is_contested else ""
        MatchCard.objects.create(
            match=match, side=side, scores=scores, objection=objection, entered=change
        )
        if not league.confirmation and not match_sheet(match).disputed:
            _store_games(match, scores, change)
        after_result(match.event)


def confirm_card(match: Match, card_id: int, *, side: int | None, by: Actor) -> None:
    """Accept a captain's card, which settles the match."""
    with lock_and_refresh(match):
        sheet = _open_to(match, side)
        card = next((c for c in sheet.cards if c.pk == card_id and c.scores), None)
        if card is None:
            raise Conflict("That card has been replaced. Look at the match again.")
        if card.side == side:
            raise Conflict("The other captain must confirm your card.")
        _accept(sheet, card.scores, Action.CARD_CONFIRMED, by)


def dispute_match(match: Match, objection: str, *, side: int, by: Actor) -> None:
    """Object to the other captain's card, or to the pads' score. Until settled, neither counts."""
    objection = tidy(objection)
    if not 0 < len(objection) <= MAX_NOTE_LENGTH:
        raise Invalid(f"Say what is wrong, in up to {MAX_NOTE_LENGTH} characters.", "objection")
    with lock_and_refresh(match):
        sheet = _open_to(match, side)
        if not sheet.started:
            raise Conflict("There is no score to dispute yet.")
        change = record(match, Action.MATCH_DISPUTED, by=by, reason=objection, sides=sheet.sides)
        own = sheet.scores_from(side)
        MatchCard.objects.filter(match=match, side=side).supersede(change)
        MatchCard.objects.create(
            match=match, side=side, scores=own, objection=change.reason, entered=change
        )
        after_result(match.event)


def _open_to(match: Match, side: int | None) -> MatchSheet:
    league_of(match)
    sheet = match_sheet(match)
    if side is not None and sheet.is_closed:
        raise Conflict(f"This match is settled. {sheet.standing} Only the secretary can change it.")
    if side is not None and sheet.is_called_off:
        raise Conflict("One of these teams has withdrawn.")
    return sheet


def _refuse_without_cards(league: LeagueRules) -> None:
    if league.any_length:
        raise Conflict("Matches here are known by their total alone, which the secretary enters.")


def _undo_mistaken_signings(sheet: MatchSheet, were: set[int]) -> None:
    """Unregister whoever was signed at this match and is now in none of the team's line-ups."""
    signings = sheet.match.changes.filter(action=Action.SIGNED).values_list("data__who", flat=True)
    signed = were & {id_in(who) for line in signings for who in line}
    for team in (entrant.team for entrant in sheet.sides):
        fielded = Seat.objects.filter(entrant__team=team, player__isnull=False).values("player")
        Registration.objects.filter(team=team, player__in=signed).exclude(
            player__in=fielded
        ).delete()


def _sign(sheet: MatchSheet, entrant: Entrant, now: set[int], by: Actor) -> None:
    """Register with this team those of its line-up who have no team."""
    season, team = sheet.event.season, entrant.team
    assert season is not None
    assert team is not None
    date = sheet.date or sheet.match.round.date or today(season.club)
    taken = season.registrations.filter(Q(until=None) | Q(until__gt=date)).values("player")
    if new := list(season.club.players.filter(pk__in=now).exclude(pk__in=taken)):
        Registration.objects.bulk_create(
            Registration(season=season, team=team, player=player, since=date) for player in new
        )
        record(sheet.match, Action.SIGNED, by=by, team=team, who=new)


def _check_other_team(
    sheet: MatchSheet, side: int, were: Sequence[int | None], now: Sequence[int | None], by: Actor
) -> None:
    """Refuse a captain's change to the other team's line-up.

    One captain often types both, so may fill gaps and mend their own mistakes.
    """
    if all(old in (None, new) for old, new in zip(were, now, strict=True)):
        return
    lines = sheet.match.changes.filter(action=Action.LINE_UP)
    authors = {line.by for line in lines if line.data["before"][side] != line.data["after"][side]}
    if sheet.started or authors != {by.name}:
        team = sheet.sides[side]
        raise Conflict(f"Only {team}’s captain, or the secretary, can change who played for them.")


def _normalised(score: Sequence[int | None], rules: Rules) -> list[int | None]:
    """Normalise a game's score, so that two cards agree whatever was written that has no effect."""
    figures = [points for points in score[:2] if points is not None]
    if None in score[:2]:
        return [points and 0 for points in score[:2]]
    is_decided = len(figures) == 2 and needs_deciding_hand(rules, figures) and None not in score
    return list(score if is_decided else figures)


def _check_scores(sheet: MatchSheet, scores: CardScores, league: LeagueRules) -> None:
    games = min(len(scores), league.games) if league.first_to else league.games
    if len(scores) != games or any(len(score) not in (2, 3) for score in scores):
        raise Invalid(f"Give two scores for each of the {games} games.", "scores")
    problems = []
    for number, score in enumerate(scores, 1):
        figures = [points for points in score[:2] if points is not None]
        try:
            if any(abs(points) > MAX_SCORE for points in figures):
                raise ImpossibleScore(f"No score is over {MAX_SCORE}.")
            if len(figures) == 2:
                check_totals(sheet.event.rules, figures, winner=Settlement.on_a_card(score).winner)
        except ImpossibleScore as error:
            problems.append(f"Game {number}: {error}")
    if problems:
        raise Invalid(" ".join(problems), "scores")
    states = sheet.card_states(scores)
    if not match_score(league, states).finished:
        raise Invalid(f"A match is {league.match_length}, and this one is not over.", "scores")
    if (last := len(counted_games(league, states))) < len(scores):
        raise Invalid(f"The match ends at game {last}, but the card goes on after it.", "scores")


def _accept(sheet: MatchSheet, scores: CardScores, action: Action, by: Actor) -> None:
    change = _record(sheet, scores, action, by, settled=True)
    close(sheet.match, change, settled=True)
    _store_games(sheet.match, scores, change)
    after_result(sheet.event)


def _record(
    sheet: MatchSheet, scores: CardScores, action: Action, by: Actor, settled: bool
) -> Change:
    games = match_score(league_of(sheet.match), sheet.card_states(scores)).games
    after = {"score": games, "games": scores, "settled": settled}
    return record(
        sheet.match,
        action,
        by=by,
        kind=Change.Kind.RESULT,
        sides=sheet.sides,
        before=matches.standing(sheet),
        after=after,
    )


def _store_games(match: Match, scores: CardScores, change: Change) -> None:
    """Store a card's scores as its games' results.

    A game whose hands already give its score keeps them.
    """
    games = match_sheet(match).games
    results = [
        GameResult.of(Settlement.on_a_card(score), game.game, change)
        for game, score in zip(games, scores, strict=False)
        if game.on_a_card != list(score)
    ]
    unplayed = [game.game.pk for game in games[len(scores) :] if game.result]
    changed = [*(result.game_id for result in results), *unplayed]
    GameResult.objects.filter(game__in=changed).supersede(change)
    GameResult.objects.bulk_create(results)
    Game.objects.filter(pk__in=changed).update(revision=F("revision") + 1)


def _seat(sheet: MatchSheet, players: Sequence[Sequence[int | None]]) -> None:
    match, order = sheet.match, playing_order(league_of(sheet.match))
    games = [game.game for game in sheet.games]
    if not games:
        numbers = sorted({slot.table for slot in order})
        tables = Table.objects.bulk_create(
            Table(event=sheet.event, match=match, number=number) for number in numbers
        )
        games = Game.objects.bulk_create(
            Game(round=match.round, match=match, table=tables[slot.table - 1], leg=slot.leg)
            for slot in order
        )
    Seat.objects.filter(match=match).delete()
    Seat.objects.bulk_create(
        Seat(
            game=game,
            match=match,
            leg=slot.leg,
            position=2 * turn + side,
            entrant=sheet.sides[side],
            player_id=players[side][2 * pair + turn],
        )
        for slot, game in zip(order, games, strict=True)
        for side, pair in enumerate((slot.home_pair, slot.away_pair))
        for turn in (0, 1)
    )
