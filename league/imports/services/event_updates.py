"""How a sheet of games or cards differs from the event that an earlier copy of it became."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from django.db.models import RestrictedError

from league.core.services.transactions import bump_revision, lock_and_refresh
from league.imports.queries.exports import event_file, full_name
from league.imports.queries.file_standings import seated_names
from league.imports.services import games
from league.imports.services.adjustments import adjustment_differences
from league.imports.services.differences import REASON, Difference
from league.imports.services.game_rows import keep_fraction
from league.imports.services.likeness import Likeness, Scores, likeness
from league.imports.services.plans import Plan, Report
from league.models import Event, Game, OwnCard
from league.play.events.queries.entrants import entrants_by_id
from league.play.games.services import own_cards, results
from league.play.games.services.after_scoring import after_result
from league.readers.records import CardRecord, GameRecord, ResultsFile
from league.text.history_sentences import card_text, day
from league.text.names import name_key
from scoring import Layout, Rules
from scoring.game import needs_deciding_hand
from scoring.paper import dashed
from scoring.settlement import game_state
from scoring.wording import counted, listed

EVENTS_COMPARED = 5
LARGEST_COMPARED = 5000  # games


def earlier_version(plan: Plan, report: Report) -> tuple[Event, Likeness] | None:
    """Return the imported event, if any, that the file is a changed copy of, and how alike it is.

    The scores decide, as next week's file may have the same name and the same players. The name
    only says where else to look, and which event may be taken on less than certain evidence.
    """
    file = plan.contents.results
    if plan.choices.again or len(file.games) > LARGEST_COMPARED:
        return None
    imported = plan.club.events.exclude(source="").order_by("-pk")
    recent = list((imported.filter(date=file.date) if file.date else imported)[:EVENTS_COMPARED])
    namesake = list(imported.filter(name__in=(plan.name, plan.file_name))[:1])
    events = [e for e in dict.fromkeys([*namesake, *recent]) if e.seats_itself == bool(file.cards)]
    written = written_scores(file, plan.rules) if events else {}
    compared = [(event, likeness(stored_scores(event), written)) for event in events]
    compared.sort(key=lambda pair: -pair[1].beyond_chance)
    for event, alike in compared:
        is_expected = event in (*namesake, *recent[:1])
        if file.date in (None, event.date) and (
            alike.is_certain or (alike.is_likely and is_expected)
        ):
            return event, alike
    for event, alike in compared:
        if alike.is_likely or (alike.is_possible and event in namesake):
            report.doubts.append(
                f"This is taken as a new night, though it has {alike.equal} of the {alike.stored} "
                f"scores of {event} ({day(event.date)}). If it corrects that night, delete that "
                "event, so that only this one counts."
            )
            break
    return None


def written_scores(file: ResultsFile, rules: Rules) -> Scores:
    """Return what each name scored in each of a file's rounds."""
    scores = _card_scores({name_key(card.name): card for card in file.cards})
    for game in file.games:
        for side, score in zip(game.sides, _result(game, rules).score, strict=False):
            scores |= {(name_key(name), game.round, game.leg): score for name in side}
    return scores


def stored_scores(event: Event) -> Scores:
    """Return an event's scores as `written_scores` would, or none if they are too many."""
    if event.seats_itself:
        return _card_scores(_cards_of(event))
    if Game.objects.filter(round__event=event).count() > LARGEST_COMPARED:
        return {}
    return written_scores(event_file(event), event.rules)


def _card_scores(cards: Mapping[str, CardRecord | OwnCard]) -> dict[Hashable, int]:
    return {
        (name, number): entry
        for name, card in cards.items()
        for number, entry in enumerate([card.total, *card.rounds])
        if isinstance(entry, int)
    }


def event_differences(plan: Plan, event: Event) -> list[Difference]:
    """Return what the file would change in the event."""
    file = plan.contents.results
    scores = _card_differences(plan, event) if file.cards else _game_differences(plan, event)
    return [*scores, *adjustment_differences(event, file.adjustments, plan.by)]


def _starts_with(rounds: Sequence[object], stored: list[object] | None) -> bool:
    """Return whether a card is the stored one, perhaps with later rounds filled in."""
    filled = [(number, entry) for number, entry in enumerate(stored or ()) if entry is not None]
    return bool(filled) and all(list(rounds[n : n + 1]) == [entry] for n, entry in filled)


def _cards_of(event: Event) -> dict[str, OwnCard]:
    entrants = entrants_by_id(event)
    cards = OwnCard.objects.live().filter(entrant__event=event).select_related("entrant")
    return {name_key(full_name(entrants[card.entrant_id])): card for card in cards}


def _card_differences(plan: Plan, event: Event) -> Iterator[Difference]:
    stored = _cards_of(event)
    for record in plan.contents.results.cards:
        card = stored.get(name_key(record.name))
        if card and _is_the_same(card, record):
            continue
        now = record.rounds if record.total is None else [f"{record.total} in all"]
        if record.fraction:
            now = (f"{sum(n for n in now if isinstance(n, int)) + float(record.fraction):g}",)
        text = f"{event}: {record.name} has {_card_words(now, record.loners)}"
        was = card and (card.rounds or [f"{card.total} in all"])
        text += f", not {_card_words(was, card.loners)}." if card and was else "."
        loses = card is not None and not _starts_with(record.rounds, card.rounds)
        yield Difference(text, partial(_enter_card, plan, event, record, card), loses)
    written = {name_key(record.name) for record in plan.contents.results.cards}
    for key, card in stored.items():
        if key not in written:
            text = f"{event}: remove {card.entrant}’s {_card_words(card.rounds, card.loners)}."
            yield Difference(text, partial(own_cards.remove_card, card, by=plan.by), loses=True)


def _is_the_same(card: OwnCard, record: CardRecord) -> bool:
    fraction = Fraction((card.entrant.carried or {}).get("total", 0))
    rounds = list(record.rounds) if record.total is None else []
    stored = card.rounds, card.total, card.sat_out, card.loners, fraction
    return stored == (rounds, record.total, record.sat_out, record.loners, record.fraction)


def _card_words(rounds: Sequence[Any], loners: int) -> str:
    return card_text(list(rounds)) + (f" with {counted(loners, 'loner')}" if loners else "")


def _enter_card(plan: Plan, event: Event, record: CardRecord, card: OwnCard | None) -> None:
    event.refresh_from_db()
    if len(record.rounds) > event.planned_rounds:
        event.planned_rounds = len(record.rounds)
        event.save(update_fields=["planned_rounds"])
    entrant = games.entrant_called(plan, event, record.name, record.division)
    keep_fraction(entrant, record)
    if record.total is None:
        rounds = [*record.rounds, *[None] * (event.planned_rounds - len(record.rounds))]
        enter = partial(own_cards.enter_card, entrant, rounds)
    else:
        enter = partial(own_cards.enter_total, entrant, record.total, sat_out=record.sat_out)
    saved = enter(
        loners=record.loners, replaces=card.pk if card else None, reason=REASON, by=plan.by
    )
    OwnCard.objects.filter(pk=saved.pk).update(against=record.against, wins=record.wins)
    with lock_and_refresh(event):
        bump_revision(event)  # entering a card does not, if only its fraction has changed


def _key(game: GameRecord) -> tuple[object, ...]:
    return game.round, game.leg, *(frozenset(map(name_key, side)) for side in game.sides)


class _Result(NamedTuple):
    """A game's score, the side that won its deciding hand if it had one, and who made loners."""

    score: tuple[int, ...]
    winner: int | None
    loners: Counter[str]

    def told(self, game: GameRecord) -> str:
        won = "" if self.winner is None else f" won by {' & '.join(game.sides[self.winner])}"
        made = [f"{counted(n, 'loner')} for {name}" for name, n in sorted(self.loners.items())]
        return dashed(self.score) + won + (f" with {listed(made)}" if made else "")


def _result(game: GameRecord, rules: Rules) -> _Result:
    names = seated_names(game)
    layout = Layout(len(names))
    state = game_state(rules, game.settlement, game.hands, layout=layout, start=game.start)
    winner = state.winner if needs_deciding_hand(rules, state.score) else None
    loners = Counter[str]()
    for name, figures in zip(names, state.figures, strict=True):
        loners[name] += figures.loners_made
    return _Result(state.score, winner, +loners)


def _game_differences(plan: Plan, event: Event) -> Iterator[Difference]:
    stored = {_key(game): game for game in event_file(event).games}
    written = {_key(game): game for game in plan.contents.results.games}
    for key, record in written.items():
        if (was := stored.get(key)) is None:
            continue
        old, new = _result(was, event.rules), _result(record, plan.rules)
        if not (record.hands or record.loners):  # an empty cell changes nothing
            new = new._replace(loners=old.loners)
        if old != new:
            text = f"Round {record.round}: {_sides(record)} is {new.told(record)}, not "
            correct = partial(_correct, plan, event, was, new)
            yield Difference(f"{text}{old.told(was)}.", correct, loses=True)
    last_round = max((game.round for game in stored.values()), default=0)
    gone = [game for key, game in stored.items() if key not in written]
    added = [game for key, game in written.items() if key not in stored]
    # A round's games change together, as a player who moves is in two of them.
    for number in sorted({game.round for game in (*gone, *added) if game.round <= last_round}):
        out, into = ([game for game in some if game.round == number] for some in (gone, added))
        steps = [f"remove {_in_words(game, event.rules)}" for game in out]
        steps += [f"add {_in_words(game, plan.rules)}" for game in into]
        apply = partial(_replace_games, plan, event, number, out, into)
        yield Difference(f"Round {number}: {'; '.join(steps)}.", apply, loses=bool(out))
    if later := [game for game in added if game.round > last_round]:
        text = f"Add {counted(len(later), 'game')} after round {last_round} of {event}."
        rounds = {game.round for game in later}
        yield Difference(text, partial(games.add_games, plan, event, later, rounds))


def _sides(game: GameRecord) -> str:
    return " v ".join(" & ".join(side) for side in game.sides)


def _in_words(game: GameRecord, rules: Rules) -> str:
    return f"{_sides(game)} ({_result(game, rules).told(game)})"


def _stored_game(event: Event, record: GameRecord) -> Game:
    at_table = Game.objects.filter(round__event=event, table__number=record.table or 0)
    return at_table.get(round__number=record.round, leg=record.leg)


def _replace_games(
    plan: Plan, event: Event, number: int, out: Sequence[GameRecord], into: Sequence[GameRecord]
) -> None:
    """Change one round's games, and drop any entrant who was in the event only for those."""
    with lock_and_refresh(event):
        unseated = set()
        for record in out:
            game = _stored_game(event, record)
            unseated |= set(game.seats.values_list("entrant", flat=True))
            game.delete()
        games.add_games(plan, event, into, {number})
        for entrant in event.entrants.filter(pk__in=unseated, seats=None, sit_outs=None):
            with suppress(RestrictedError):
                event.entrants.filter(pk=entrant.pk, payments=None).delete()
        after_result(event)


def _correct(plan: Plan, event: Event, was: GameRecord, new: _Result) -> None:
    game, loners = _stored_game(event, was), dict(new.loners)
    results.enter_totals(
        game,
        new.score,
        loners=[loners.pop(name, 0) for name in seated_names(was)],
        winner=new.winner,
        seen=game.revision,
        reason=REASON,
        accept_odd=True,
        by=plan.by,
    )
