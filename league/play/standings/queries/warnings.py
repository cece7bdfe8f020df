"""What cannot be right in an event's results, or no longer follows from them."""

from collections import defaultdict

from league.models import Event
from league.models.names import with_names
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.own_cards import sit_outs_counted, sit_outs_due, stack_of
from league.play.rounds.queries.qualifying import fed_by, misseeding
from league.play.standings.queries.in_play import Played, played_so_far
from league.text.history_actions import Action
from league.text.names import name_key
from scoring.paper import unmatched_scores
from scoring.standings.credits import SitOut
from scoring.variants.five_trick import is_unclaimed_loner
from scoring.wording import listed

_OLD_DOUBT = "The file was doubtful. "


def warnings_for(event: Event) -> list[str]:
    """Return the warnings to show to anyone who can read the standings."""
    if event.source:
        return _import_doubts(event)
    seeds = [misseeding(stage) for stage in linked(event) if stage.published]
    return [*filter(None, seeds), *score_warnings(event)]


def score_warnings(event: Event, played: Played | None = None) -> list[str]:
    """Return what is odd in a night's cards and hands."""
    if event.has_fixed_sides and not event.may_have_cards:
        return []
    played = played or played_so_far(event)
    games = (game for sheet in played.rounds for game in sheet.games)
    loners = (line for game in games for line in unclaimed_loners(game))
    return [*card_warnings(event, played), *loners]


def card_warnings(event: Event, played: Played) -> list[str]:
    """Return what is odd in the players' own cards.

    Their rounds sat out are added up only when every card is in, or the night is finished.
    """
    if not played.cards:
        return []
    warnings = _odd_cards(event, played)
    if event.finished or not stack_of(event, played).out:
        warnings += _unmatched_sit_outs(event, played)
    return warnings


def linked(event: Event) -> list[Event]:
    """Return the stages that follow a table, among the event and those that it fills."""
    return [stage for stage in (event, *fed_by(event)) if stage.follows_table]


def misseeded(event: Event) -> list[tuple[Event, str]]:
    """Return each of those stages that could not follow a correction, with its warning."""
    return [(stage, text) for stage in linked(event) if (text := misseeding(stage))]


def _odd_cards(event: Event, played: Played) -> list[str]:
    """Return a warning for each round whose own cards do not pair off.

    Partners score alike, so in a round each figure is on an even number of cards. A card with only
    a total could hold any figure, like one that is not in yet.
    """
    cards = {card.entrant_id: card.rounds for card in played.cards if card.total is None}
    if event.has_fixed_sides or not cards:
        return []
    entrants = dict(sorted(played.entrants.items(), key=lambda item: name_key(item[1].name)))
    missing = sum(pk not in cards for pk in entrants)
    rounds: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for pk, entrant in entrants.items():
        for number, entry in enumerate(cards.get(pk, [])[: event.planned_rounds], 1):
            if isinstance(entry, int):
                rounds[number][f"{entrant} ({entry})"] = entry
    return [
        f"Round {number}: partners score alike, but these cards do not pair off: {listed(odd)}."
        for number, scores in sorted(rounds.items())
        if (odd := unmatched_scores(scores, missing))
    ]


def _unmatched_sit_outs(event: Event, played: Played) -> list[str]:
    """Return a warning if people must have sat out, and the cards do not say so as often."""
    if event.credits.sit_out is SitOut.NOTHING and "average" not in event.rank_by:
        return []
    due, said = sit_outs_due(event, played), sit_outs_counted(event, played)
    if not due or due == said:
        return []
    return [
        f"The {event.entrant_noun}s do not fill whole tables, so “Sat out” should add up to {due} "
        f"over all the cards, but it comes to {said}. {event.credits.sit_out_rule} That can change "
        "who wins, so correct the card of each one who sat out."
    ]


def unclaimed_loners(sheet: GameSheet) -> list[str]:
    """Return a warning for each loner that has no caller.

    A fixed pair has its loners whoever called, so only partners of one game can lose them.
    """
    return [
        f"{sheet.game}, hand {number}: a loner with no caller, so it counts for nobody."
        for number, hand in enumerate(sheet.hands, 1)
        if hand.side is not None
        and sheet.hands_count
        and not sheet.event.has_fixed_sides
        and is_unclaimed_loner(sheet.event.rules, hand, sheet.layout)
    ]


def _import_doubts(event: Event) -> list[str]:
    new = event.changes.filter(action=Action.IMPORT_DOUBT).values_list("data__doubt", flat=True)
    old = event.changes.filter(prose__startswith=_OLD_DOUBT).values_list("prose", flat=True)
    doubts = [*new.order_by("pk"), *(line.removeprefix(_OLD_DOUBT) for line in old.order_by("pk"))]
    return list(with_names(doubts, public=True))
