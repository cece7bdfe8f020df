"""The stages that share one pot, and the contests that its prizes are judged on."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from league.models import Entrant, Event
from league.money.queries.charges import lone_makers
from league.play.events.queries.labels import labels_of
from league.play.standings.queries.standings import Ledger
from scoring.standings import Row
from scoring.standings.named_prizes import Claims, Contest, NamedPrize, WonBy
from scoring.standings.placings import Stage, final_placings, gained_by_absence


def stages_of(event: Event) -> list[Event]:
    """Return the stages that share the event's pot, starting with the one that holds it."""
    stages = [event.pot_holder]
    if not stages[0].keeps_old_prizes:
        for stage in stages:
            stages += [each for each in stage.knockouts.order_by("pk") if not each.keeps_old_prizes]
    return stages


class Tournament:
    """A night, or all the stages of a tournament.

    An entrant goes by the id that it had in the first stage that it played. Two singles who were
    made partners for a later stage are a new entrant.
    """

    def __init__(self, event: Event) -> None:
        self.stages = stages_of(event)
        self.first = self.stages[0]
        self.named = self.first.own_prizes
        self.ledgers = {stage.pk: Ledger(stage) for stage in self.stages}
        self.entrants: dict[int, Entrant] = {}
        self._first_ids: dict[int, int] = {}
        self._came_from: dict[int, list[int]] = {}
        for stage in self.stages:
            self._identify(stage)

    @property
    def unfinished(self) -> list[Event]:
        return [stage for stage in self.stages if not stage.finished]

    def by_entrant(self, amounts: Mapping[int, int]) -> Counter[int]:
        """Add up amounts that are keyed by the entrants of any stage."""
        totals = Counter[int]()
        for pk, amount in amounts.items():
            totals[self._first_ids.get(pk, pk)] += amount
        return totals

    def stage_of(self, prize: NamedPrize) -> Event | None:
        """Return the one stage that decides a prize, if it names one that exists."""
        if prize.stage and prize.stage <= len(self.stages):
            return self.stages[prize.stage - 1]
        return None

    @cached_property
    def contests(self) -> dict[str, Contest[int]]:
        """The placings that each pot is paid on. Groups have a pot each, unless a stage follows."""
        if len(self.stages) == 1:
            return self._groups(self.first) or {"": Contest([])}
        rows = final_placings(self._stage(self.first))
        claims = [contest.claims for s in self.stages for contest in self._groups(s).values()]
        went_on = {pk for s in self.stages[1:] for pk in self._ids(self.ledgers[s.pk])}
        whole = Claims(
            self._labels,
            [who for stage in reversed(self.stages) for who in self._loners(stage)],
            absent={who for each in claims for who in each.absent},
            unplaced={who for each in claims for who in each.unplaced} - went_on,
        )
        return {"": Contest(rows, whole)}

    def contest_for(self, group: str, prize: NamedPrize) -> Contest[int]:
        """Return what a named prize is judged on."""
        if prize.stage and prize.stage > len(self.stages):
            return Contest([])
        if len(self.stages) == 1:
            return self.contests[group]
        if prize.is_drawn:
            return self._with_everyone(self.contests[""])
        stage = self.stage_of(prize) or self._stage_for_singles(prize)
        if stage is None:
            return self.contests[""]
        groups = list(self._groups(stage).values())
        if not groups:
            return Contest([])
        unplaced = {who for each in groups for who in each.claims.unplaced}
        return Contest(self._rows(stage), replace(groups[0].claims, unplaced=unplaced))

    def _with_everyone(self, contest: Contest[int]) -> Contest[int]:
        """Return the contest with a row for each entrant of any stage, as a draw needs."""
        rows = {row.tally.entrant: row for stage in self.stages for row in self._rows(stage)}
        return replace(contest, rows=list(rows.values()))

    def _stage_for_singles(self, prize: NamedPrize) -> Event | None:
        """Return the first stage for a player's own prize, if singles were later made partners."""
        is_a_placing = prize.won_by is WonBy.PLACE and not prize.category
        made_partners = any(len(sources) > 1 for sources in self._came_from.values())
        return self.first if made_partners and not is_a_placing else None

    def _identify(self, stage: Event) -> None:
        """Find who each of a stage's entrants was in the stage before."""
        before = self.ledgers.get(stage.qualifier_id or 0)
        earlier = before.entrants if before else {}
        by_player = {player.pk: e for e in earlier.values() for player in e.players}
        by_name = {entrant.name: entrant for entrant in earlier.values()}
        for pk, entrant in self.ledgers[stage.pk].entrants.items():
            seed = earlier.get(entrant.qualified_as_id or 0) or by_name.get(entrant.name)
            found = (by_player[p.pk] for p in entrant.players if p.pk in by_player)
            sources = list(dict.fromkeys(found))
            if seed and len(seed.players) >= len(entrant.players):
                sources, is_same = [seed], True
            else:
                is_same = len(sources) == 1 and {*sources[0].players} == {*entrant.players}
            self._first_ids[pk] = self._first_ids[sources[0].pk] if is_same else pk
            self._came_from[pk] = [self._first_ids[source.pk] for source in sources]
            self.entrants.setdefault(self._first_ids[pk], entrant)

    def _ids(self, ledger: Ledger) -> dict[int, Entrant]:
        """Return a stage's entrants, by the ids that they go by."""
        return {self._first_ids[pk]: entrant for pk, entrant in ledger.entrants.items()}

    def _stage(self, stage: Event) -> Stage[int]:
        entrants = self._ids(self.ledgers[stage.pk])
        rows = self._rows(stage)
        ranked = [row.tally.entrant for row in rows]
        # Where two stages were made from the same places, the later one was meant.
        later = [each for each in reversed(self.stages) if each.qualifier_id == stage.pk]
        return Stage(
            rows,
            [self._stage(each) for each in later],
            came_from={pk: self._came_from[entrants[pk].pk] for pk in ranked},
            left={pk for pk, entrant in entrants.items() if entrant.withdrawn},
        )

    def _rows(self, stage: Event) -> list[Row[int]]:
        """Return a stage's rows as one table, in which the winners of its groups are level."""
        rows = [row for contest in self._groups(stage).values() for row in contest.rows]
        return sorted(rows, key=lambda row: row.rank)

    def _groups(self, stage: Event) -> dict[str, Contest[int]]:
        return self._groups_by_stage[stage.pk]

    @cached_property
    def _groups_by_stage(self) -> dict[int, dict[str, Contest[int]]]:
        return {stage.pk: self._read_groups(stage) for stage in self.stages}

    def _read_groups(self, stage: Event) -> dict[str, Contest[int]]:
        ledger, ids = self.ledgers[stage.pk], self._first_ids
        missed = {} if stage.keeps_old_prizes else _rounds_missed(ledger)
        missed = {ids[pk]: share for pk, share in missed.items()}
        ranked_by = ledger.order[0].key if ledger.order else ""
        loners, contests = self._loners(stage), {}
        for group, own_rows in ledger.rows().items():
            rows = [
                replace(row, tally=replace(row.tally, entrant=ids[row.tally.entrant]))
                for row in own_rows
            ]
            unplaced = gained_by_absence(rows, missed, ranked_by)
            contests[group] = Contest(rows, Claims(self._labels, loners, missed, unplaced))
        return contests

    @cached_property
    def _labels(self) -> dict[int, set[str]]:
        return labels_of(self.first, self.entrants.values())

    def _loners(self, stage: Event) -> list[int]:
        if not any(prize.won_by is WonBy.LAST_LONER for prize in self.named):
            return []
        return [self._first_ids[pk] for pk in lone_makers(self.ledgers[stage.pk])]


def _rounds_missed(ledger: Ledger) -> dict[int, Fraction]:
    """Return the share of the rounds that each entrant missed, for those who missed any.

    A sit-out is not missed, and nor is a void game or a forfeit unless the entrant then left.
    """
    left = {pk for pk, entrant in ledger.entrants.items() if entrant.withdrawn}
    begun = [record for record in ledger.records.values() if record.results]
    missed = Counter[int]()
    for record in begun:
        seated = {seat.entrant for game in record.games for seat in game.seats}
        played = {s.entrant for game in record.games if game.was_played for s in game.seats}
        if ledger.event.is_bracket:  # those who have no seat are out, or waiting
            missed.update(seated & left - played)
            continue
        on_cards = set() if record.games else {result.entrant for result in record.results}
        present = played | (seated - left) | on_cards | set(record.sit_outs)
        missed.update(ledger.entrants.keys() - present)
    return {pk: Fraction(count, len(begun)) for pk, count in missed.items()}
