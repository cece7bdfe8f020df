"""Making two players one, with all their results."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Field, Func, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace

from league.clubs.services.clubs import today
from league.core.errors import Conflict, Invalid
from league.core.queries.history import MENTIONS_IN, LineSearch, mentioning
from league.core.services import security_facts, trash
from league.core.services.actors import Actor, confirm_loss
from league.core.services.history import mention_of, record
from league.core.services.legacy_history import mark_old_prose
from league.core.services.transactions import lock_and_refresh
from league.models import (
    Adjustment,
    Change,
    Charge,
    Dispute,
    Entrant,
    EntrantMember,
    MatchCard,
    OwnCard,
    Pair,
    Payment,
    Player,
    PlayOff,
    SignUp,
    SitOut,
)
from league.models.games import Stint
from league.play.events.queries.entrants import with_players
from league.play.games.services.after_scoring import after_result
from league.play.rounds.services.following import follow_tables
from league.play.rounds.services.rounds import discard_drafts
from league.text.history_actions import Action
from league.text.mentions import FULL_NAME, PLAYER, mention


def merge_players(twin: Player, into: Player, *, by: Actor) -> None:
    """`twin` goes, and `into` has played whatever either had."""
    if twin == into:
        raise Invalid("Choose two different players.", "into")
    club = into.club
    mark_old_prose(club)
    naming = mentioning(mention(kind, twin.pk) for kind in (PLAYER, FULL_NAME))
    search = LineSearch(club.pk, lambda lines: lines.filter(naming).values_list("pk", flat=True))
    with lock_and_refresh(club):
        if club.players.filter(pk__in=[twin.pk, into.pk]).count() < 2:
            raise Conflict("One of those two has just been merged.")
        lines, entries = search.batches(), twin.entries.all()
        entered = club.events.filter(pk__in=entries.values("event"))
        for event in entered.filter(rounds__released=False).distinct():
            discard_drafts(event)
        trash.forget_seats_of([twin, into])
        _refuse_if_they_met(twin, into)
        shared = into.entries.filter(event__in=entered)
        # A finished event that has only one of them is ranked as it was.
        changing = list(entered.filter(Q(finished=False) | Q(pk__in=shared.values("event"))))
        club.events.filter(Q(pk__in=entered) | _sat_in_by(twin)).update(
            results_revision=F("results_revision") + 1
        )
        alone = {e.event_id: e for e in with_players(shared).values() if e.player}
        for entry in with_players(entries.filter(event__in=alone)).values():
            if entry.player:
                _merge_entries(entry, alone[entry.event_id])
        for model in (EntrantMember, SignUp, Payment, Charge):
            model.objects.filter(player=twin).update(player=into)
        categories = sorted({*into.categories, *twin.categories})
        Player.objects.filter(pk=into.pk).update(categories=categories)
        for column in ("player", "partner", "substitute"):
            Pair.objects.filter(**{column: twin}).update(**{column: into})
        Entrant.objects.filter(stands_in_for=twin).update(stands_in_for=into)
        twin.seats.update(player=into)
        twin.stints.update(player=into)
        _merge_squad_places(twin, into, by)
        _merge_division_places(twin, into)
        twin.former_names.update(player=into)
        was = into.former_names.create(name=twin.full_name, slug=twin.slug)
        _mention_instead(twin, into, lines)
        after = mention(FULL_NAME, into.pk)
        record(club, Action.MERGED, by=by, about=into, before=mention_of(was), after=after)
        security_facts.record_merge(twin, into)
        Player.objects.filter(pk=twin.pk).delete()
        for event in changing:
            event.refresh_from_db()
            after_result(event)
        follow_tables(list(club.events.exclude(intake=None).order_by("pk")))


def _merge_squad_places(twin: Player, into: Player, by: Actor) -> None:
    """Of two places in one season, the twin's ends today, and still covers the games played."""
    own = {spell.season_id: spell for spell in into.registrations.filter(until=None)}
    ended = []
    for spell in twin.registrations.filter(until=None, season__in=own):
        if spell.team_id != (kept := own[spell.season_id]).team_id:
            ended.append(f"{twin}’s place with {spell.team} ends, as {into} plays for {kept.team}.")
        twin.registrations.filter(pk=spell.pk).update(until=today(into.club))
    confirm_loss(by, ended)
    twin.registrations.update(player=into)


def _merge_division_places(twin: Player, into: Player) -> None:
    """Give `into` the twin's place in each season's divisions, unless they have one already."""
    for season in into.club.seasons.all():
        rules = season.ranking_rules
        if rules and twin.pk in (members := rules.divisions.players):
            ids = {pk: pk for pk in members - {twin.pk}}
            if into.pk not in members:
                ids[twin.pk] = into.pk
            season.ranking_rules = rules.but(divisions=rules.divisions.renumbered(ids))
            season.save(update_fields=["ranking_rules"])


def _mention_instead(twin: Player, into: Player, lines: Sequence[QuerySet[Change]]) -> None:
    """Make these lines of history, and the club's disputes, mention `into` for the twin."""

    def renamed(column: "Field[Any, Any]") -> Cast:
        text: Func = Cast(column.name, TextField())
        for kind in (PLAYER, FULL_NAME):
            text = Replace(text, *(Value(mention(kind, each.pk)) for each in (twin, into)))
        return Cast(text, column)

    disputes = Dispute.objects.filter(game__round__event__club=into.club_id)
    cards = MatchCard.objects.filter(match__round__event__club=into.club_id).exclude(objection="")
    for rows in (*lines, disputes, cards):
        columns = (f for f in rows.model._meta.concrete_fields if f.name in MENTIONS_IN[rows.model])
        rows.update(**{column.name: renamed(column) for column in columns})


def _refuse_if_they_met(twin: Player, into: Player) -> None:
    """A league's round is a week of many matches, so there it is a match that counts."""
    own = into.seats.all()
    shared = Q(round__in=own.exclude(round=None).values("round"))
    shared |= Q(match__in=own.exclude(match=None).values("match"))
    both = f"{twin.full_name} and {into.full_name}"
    if seat := twin.seats.filter(shared).first():
        round_ = seat.game.round
        raise Conflict(f"{both} both played in {str(round_).lower()} of {round_.event}.")
    pairs = Entrant.objects.filter(member_rows__position=1, withdrawn=False)
    theirs = pairs.filter(members=into).values("event")
    if pair := pairs.filter(members=twin, event__in=theirs).first():
        raise Conflict(f"{both} are both entered in {pair.event}.")
    leagues = Pair.objects.filter(Q(player=into) | Q(partner=into)).values("season")
    if listed := Pair.objects.filter(Q(player=twin) | Q(partner=twin), season__in=leagues).first():
        raise Conflict(f"{both} are both among the pairs of {listed.season}.")
    cards = OwnCard.objects.live().filter(entrant__members=into).values("entrant__event")
    if (
        card := OwnCard.objects.live()
        .filter(entrant__members=twin, entrant__event__in=cards)
        .first()
    ):
        raise Conflict(f"{both} each have a card in {card.entrant.event}.")


def _merge_entries(entry: Entrant, kept: Entrant) -> None:
    """Nobody both plays a round and sits it out."""
    entry.seats.update(entrant=kept)
    entry.sit_outs.filter(round__in=kept.sit_outs.values("round")).delete()
    for model in (SitOut, Stint, OwnCard, Adjustment, SignUp, Payment):
        model.objects.filter(entrant=entry).update(entrant=kept)
    kept.sit_outs.filter(round__in=kept.seats.values("game__round")).delete()
    PlayOff.objects.filter(winner=entry).update(winner=kept)
    PlayOff.objects.filter(loser=entry).update(loser=kept)
    kept.withdrawn &= entry.withdrawn
    kept.labels = sorted({*kept.labels, *entry.labels})
    kept.marks = (
        kept.marks + entry.marks if kept.marks and entry.marks else kept.marks or entry.marks
    )
    kept.stays_at, kept.handicap = kept.stays_at or entry.stays_at, kept.handicap or entry.handicap
    kept.save(update_fields=["withdrawn", "labels", "marks", "stays_at", "handicap"])
    entry.delete()


def _sat_in_by(player: Player) -> Q:
    """Match the events in which a player has had a seat, as a team's do without being entrants."""
    seated = Q(pk__in=player.seats.values("entrant__event"))
    return seated | Q(pk__in=player.stints.values("entrant__event"))
