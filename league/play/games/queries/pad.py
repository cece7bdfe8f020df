"""All that a table's pad is told. The pad knows no rules: each button carries its own points."""

import hashlib
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from league.core.queries.history import hand_facts
from league.models import Change, Dispute, Event, Table
from league.models.names import with_names
from league.play.games.queries.disputes import RESEATED, UNCONFIRMED, disputes_of, offer_in
from league.play.games.queries.game_sheet import GameSheet
from league.play.games.queries.games import game_sheets
from league.play.games.queries.matches import match_sheet
from league.play.rounds.queries.stages import stages_with, table_codes
from league.play.standings.queries.in_play import is_cacheable, played_so_far
from scoring import Hand, Layout, Rules
from scoring.hand import award, counts_toward_length, passes_the_deal
from scoring.menu import menu
from scoring.paper import can_fall
from scoring.rules import LevelGame
from scoring.standings.named_prizes import WonBy
from scoring.variants.variant import Option
from scoring.wording import describe_hand


def pad_state(table: Table, game_id: int | None = None) -> dict[str, Any]:
    """Return the pad's JSON for the table's game in play, or the one that it has turned back to."""
    table, *before = reversed(serving(table))
    event = table.event
    sheets = [sheet for each in (*before, table) for sheet in _played_at(each)]
    current = _in_play(sheets)
    shown = next((sheet for sheet in sheets if sheet.game.pk == game_id), current)
    # A match's later games come too, so that a table can play on without signal.
    upcoming = [
        sheet
        for sheet in sheets
        if shown and sheet.game.round_id == shown.game.round_id and sheet.game.leg > shown.game.leg
    ]
    return {
        "closed": (shown.event if shown else event).is_closed or _match_is_closed(table, sheets),
        "current": current and current.game.pk,
        "games": [
            {"id": sheet.game.pk, "title": _title(sheet)} | _outcome(sheet) for sheet in sheets
        ],
        "game": shown and _game(shown),
        "upcoming": [_game(sheet) for sheet in upcoming],
        "onward": _onward(shown, sheets) if shown else None,
        "casual": event.club.is_casual,
        "at": timezone.now().timestamp(),
    }


def serving(table: Table) -> list[Table]:
    """Return the table and, once its stage is done with it, the same table in later stages."""
    if table.match_id or not (table.event.finished or table.event.is_bracket):
        return [table]
    later = [stage for stage in stages_with(table.event) if stage.pk > table.event_id]
    onward = Table.objects.filter(event__in=later, number=table.number, match=None)
    chain = [table]
    for each in onward.exclude(games=None).select_related("event__club").order_by("event_id"):
        if not _is_free(chain[-1]):
            break
        chain.append(each)
    return chain


def _is_free(table: Table) -> bool:
    """Return whether a stage is done with a table. One that is reopened has its tables back."""
    event = table.event
    return event.finished or (event.is_bracket and all(s.finished for s in _played_at(table)))


def tonights_table(table: Table) -> Table | None:
    """Return the table that a code leads to, at a club that keeps its codes.

    There is none between one night and the next.
    """
    own, club = table.event, table.event.club
    if not club.lasting_codes or own.is_league or own.kind.is_self_paced:
        return table
    now = timezone.localdate(timezone=ZoneInfo(club.time_zone))
    drawn = club.events.filter(match_rules__isnull=True, finished=False, rounds__released=True)
    # Last week's may never have been finished, and next week's may be drawn, to print its cards.
    nights = (event for event in drawn.distinct() if not event.kind.is_self_paced)
    night = min(nights, key=lambda e: (abs(e.date - now), e.date, -e.pk), default=None)
    if night is None:
        return None if own.finished and own.date < now else table
    is_over = own.finished or own.date < min(now, night.date)
    if own == night or not is_over or own in stages_with(night):
        return table
    return next((code for code in table_codes(night) if code.number == table.number), None)


def is_tables_own(sheet: GameSheet) -> bool:
    """Return whether a pad gave the game's result, and so may take it back.

    A confirmed one stays.
    """
    result = sheet.result
    if result is None or (sheet.event.options.confirm_scores and result.score):
        return False
    return Change.objects.filter(pk=result.entered_id, actor__startswith="[[table:").exists()


def _onward(shown: GameSheet, sheets: list[GameSheet]) -> list[list[str]] | None:
    """Return where those who last played here go, until the game that is shown has a hand."""
    if (shown.started and not shown.finished) or shown.event.is_league or shown.event.finished:
        return None
    number = shown.game.round.number
    earlier = [s for s in sheets if s.event == shown.event and s.game.round.number == number - 1]
    last = shown if shown.finished else earlier[-1] if earlier and shown.game.leg == 1 else None
    if last is None or shown.event.club.is_casual or shown.event.kind.is_self_paced:
        return None
    following = played_so_far(shown.event).rounds[last.game.round.number :][:1]
    if not following:
        return None
    tables = {seat.entrant: s.game.table for s in following[0].games for seat in s.seats}
    resting = {entrant.pk for entrant in following[0].sitting_out}
    people = {seat.entrant: seat.name for seat in last.seats}
    if shown.event.has_fixed_sides:
        people = {side[0]: name for side, name in zip(last.drawn, last.sides, strict=True)}
    return [
        [name, str(tables.get(entrant) or ("Sitting out" if entrant in resting else "No game"))]
        for entrant, name in people.items()
    ]


def _played_at(table: Table) -> list[GameSheet]:
    event = table.event
    if is_cacheable(event) and not event.is_league:
        played = played_so_far(event).rounds
        return [sheet for round_ in played for sheet in round_.by_table.get(table.pk, ())]
    return game_sheets(event, table=table, round__released=True)


def _match_is_closed(table: Table, sheets: list[GameSheet]) -> bool:
    match = table.match
    if match is None or not all(sheet.finished for sheet in sheets):
        return bool(match and match.settled)
    return match_sheet(match).is_closed


def _in_play(sheets: list[GameSheet]) -> GameSheet | None:
    """Return the latest round's begun and unfinished game, or else the first one due."""
    due = [s for s in sheets if not s.finished and s.game.round_id == sheets[-1].game.round_id]
    return next(iter([sheet for sheet in due if sheet.started] or due or sheets[-1:]), None)


def _outcome(sheet: GameSheet) -> dict[str, Any]:
    scores = zip(sheet.sides, sheet.state.score, strict=True)
    result = "Void" if sheet.void else ", ".join(f"{side} {points}" for side, points in scores)
    if sheet.deciding_hand_winner:
        result += f". {sheet.deciding_hand_winner} won the deciding hand"
    return {"begun": sheet.started, "result": result if sheet.finished else ""}


def _title(sheet: GameSheet) -> str:
    game = sheet.game
    if sheet.event.is_league or sheet.event.kind.is_self_paced:
        return f"Game {game.leg}"
    if sheet.event.club.is_casual:
        return f"Game {game.round.number}"
    name = f"Round {game.round.number}"
    if sheet.event.is_bracket:
        rounds = played_so_far(sheet.event).rounds
        name = next((each.name for each in rounds if each.round.pk == game.round_id), name)
    return name + (f", game {game.leg}" if game.leg > 1 else "")


def _game(sheet: GameSheet) -> dict[str, Any]:
    game, rules = sheet.game, sheet.event.rules
    names, ends_at = tuple(sheet.names), game.round.clock_ends_at
    all_disputes = disputes_of(game.pk)
    disputes = [dispute for dispute in all_disputes if dispute.settled_id is None]
    refused = (
        offer_in(all_disputes[-1]) if all_disputes and not (disputes or sheet.started) else None
    )
    offers = [
        _offer(dispute) for dispute in disputes if offer_in(dispute) and dispute.cause != RESEATED
    ]
    return {
        "id": game.pk,
        "title": _title(sheet),
        "names": sheet.names,
        "sides": sheet.sides,
        "firstDealer": game.first_dealer,
        "bidsFirst": 0 if rules.dealer_bids_first else 1,
        "start": game.start or [0] * len(sheet.sides),
        "hands": [
            _scored(rules, tuple(seat.name for seat in sheet.seats_at(number)), hand)
            for number, hand in enumerate(sheet.hands, 1)
        ],
        "end": {
            "target": rules.target,
            "hands": rules.hands,
            "cap": rules.cap,
            "floor": rules.floor,
            "canFall": can_fall(rules),
            "needsWinner": rules.level_game is LevelGame.EXTRA_HAND,
            "decidingHand": rules.has_deciding_hand,
        },
        "winner": sheet.state.winner,
        "settled": sheet.result
        and {"score": sheet.state.score, "text": str(sheet.result), "own": is_tables_own(sheet)},
        "offered": offers[-1] if offers else None,
        "refused": refused and refused.score,
        "isLast": _is_in_last_round(sheet),
        "confirms": sheet.event.options.confirm_scores,
        "asksLoners": counts_loners(sheet.event) and sheet.layout != Layout.THREE_HANDED,
        "secondsLeft": ends_at and (ends_at - timezone.now()).total_seconds(),
        "disputed": len(disputes) > len(offers),
        **_menu(rules, names),
    }


def _is_in_last_round(sheet: GameSheet) -> bool:
    """Return whether no later round will be drawn for the game's table."""
    event = sheet.event
    is_last = not event.is_league and sheet.game.round.number == event.known_rounds
    return is_last or event.kind.is_self_paced


def counts_loners(event: Event) -> bool:
    """Return whether loners matter to the event's ranking or prizes."""
    holder = event.pot_holder
    paying = holder.prizes is not None and holder.prizes.loner_stake > 0
    named = any(prize["won_by"] == WonBy.LONERS for prize in holder.named_prizes)
    return "loners" in event.rank_by or paying or named


def _offer(dispute: Dispute) -> dict[str, Any]:
    doubt = "" if dispute.cause == UNCONFIRMED else with_names(dispute.cause, public=True)
    write = dispute.writes[0]
    named = {"winner": write["winner"]} if "winner" in write else {}
    return {"score": write["score"], "doubt": doubt} | named


def _scored(rules: Rules, names: tuple[str, ...], hand: Hand) -> dict[str, Any]:
    return {
        "hand": hand_facts(hand),
        "text": describe_hand(hand, names),
        "points": award(rules, hand, Layout(len(names))).points,
        "counts": counts_toward_length(rules, hand),
        "dealMoves": passes_the_deal(rules, hand),
    }


@lru_cache(maxsize=128)
def _menu(rules: Rules, names: tuple[str, ...]) -> dict[str, Any]:
    def button(option: Option) -> dict[str, Any]:
        shown = {"label": option.label, "seat": option.seat, "rare": option.rare}
        if option.short:
            shown["short"] = True
        if option.hand is not None:
            return shown | {"scored": _scored(rules, names, option.hand)}
        return shown | {"question": option.question, "options": list(map(button, option.options))}

    buttons = button(menu(rules, names))
    return {"menu": buttons, "menuKey": hashlib.sha256(repr(buttons).encode()).hexdigest()[:12]}
