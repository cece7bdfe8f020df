"""A tournament's one final order, over all its stages. Public pages and prizes both read it."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from league.models import Entrant, Event
from league.play.rounds.queries.stages import short_name, with_later_stages
from league.play.standings.queries.standings import Ledger
from scoring.standings import Row
from scoring.standings.placings import Stage, final_placings


class FinalPlace(NamedTuple):
    """A line of the final order. `stage` names the last one that the entrant played in."""

    rank: int
    level: bool
    entrant: Entrant
    stage: str

    @property
    def name(self) -> str:
        return self.entrant.name


class LinkedStages:
    """A first stage and those that follow from it, with each entrant traced through them.

    An entrant goes by the id that it had in the first stage that it played. Singles who were made
    partners for a later stage are a new entrant, and so is each player of a side that was split.
    """

    def __init__(self, stages: list[Event]) -> None:
        self.stages = stages
        self.ledgers = {stage.pk: Ledger(stage) for stage in stages}
        self.entrants: dict[int, Entrant] = {}
        self.first_ids: dict[int, int] = {}
        self.came_from: dict[int, list[int]] = {}
        for stage in stages:
            self._identify(stage)

    def placings(self) -> list[Row[int]]:
        """Return the final order, with each entrant's figures added up over the stages."""
        return final_placings(self._stage(self.stages[0]))

    def ids(self, stage: Event) -> dict[int, Entrant]:
        """Return a stage's entrants, by the ids that they go by."""
        return {self.first_ids[pk]: e for pk, e in self.ledgers[stage.pk].entrants.items()}

    def rows(self, stage: Event) -> list[Row[int]]:
        """Return a stage's rows as one table, in which the winners of its groups are level."""
        rows = [row for own in self.groups[stage.pk].values() for row in own]
        return sorted(rows, key=lambda row: row.rank)

    @cached_property
    def groups(self) -> dict[int, dict[str, list[Row[int]]]]:
        """The ranked rows of each stage's groups, by the stage's id."""

        def traced(row: Row[int]) -> Row[int]:
            return replace(row, tally=replace(row.tally, entrant=self.first_ids[row.tally.entrant]))

        return {
            pk: {group: list(map(traced, rows)) for group, rows in ledger.rows().items()}
            for pk, ledger in self.ledgers.items()
        }

    def _identify(self, stage: Event) -> None:
        """Find who each of a stage's entrants was in the stage before."""
        before = self.ledgers.get(stage.qualifier_id or 0)
        earlier = before.entrants if before else {}
        is_regrouped = before is not None and before.event.kind.entrant != stage.kind.entrant
        # Of two pairs that a player was in, the one that stayed comes last, and so counts.
        staying_last = sorted(earlier.values(), key=lambda entrant: not entrant.withdrawn)
        by_player = {player.pk: e for e in staying_last for player in e.players}
        by_name = {entrant.name: entrant for entrant in earlier.values()}
        for pk, entrant in self.ledgers[stage.pk].entrants.items():
            seed = earlier.get(entrant.qualified_as_id or 0) or by_name.get(entrant.name)
            found = (by_player[p.pk] for p in entrant.players if p.pk in by_player)
            sources = list(dict.fromkeys(found))
            if seed and not is_regrouped:
                sources, is_same = [seed], True
            else:
                is_same = len(sources) == 1 and {*sources[0].players} == {*entrant.players}
            self.first_ids[pk] = self.first_ids[sources[0].pk] if is_same else pk
            self.came_from[pk] = [self.first_ids[source.pk] for source in sources]
            self.entrants.setdefault(self.first_ids[pk], entrant)

    def _stage(self, stage: Event) -> Stage[int]:
        entrants, rows = self.ids(stage), self.rows(stage)
        ranked = [row.tally.entrant for row in rows]
        # Where two stages were made from the same places, the later one was meant.
        later = [each for each in reversed(self.stages) if each.qualifier_id == stage.pk]
        return Stage(
            rows,
            [self._later_stage(each, stage) for each in later],
            came_from={pk: self.came_from[entrants[pk].pk] for pk in ranked},
            left={pk for pk, entrant in entrants.items() if entrant.withdrawn},
        )

    def _later_stage(self, stage: Event, before: Event) -> Stage[int]:
        own = replace(self._stage(stage), plays_for=self._plays_for(stage, before))
        if not (before.is_bracket and own.plays_for):
            return own
        # A correction can put a beaten side back in, after it has played a consolation.
        went_further = {row.tally.entrant for row in self.rows(before) if row.rank < own.plays_for}
        rows = [row for row in own.rows if row.tally.entrant not in went_further]
        return replace(own, rows=rows)

    def _plays_for(self, stage: Event, before: Event) -> int | None:
        """Return the best rank in the table `before` that a stage was set up to take.

        A plate stays below the cup, even if a late correction puts one of its players top.
        """
        intake, ledger = stage.intake, self.ledgers[before.pk]
        if intake is None or not any(e.place for e in self.ledgers[stage.pk].entrants.values()):
            return None  # the organiser listed who plays
        if intake.beaten_in and ledger.bracket:
            sitting = ledger.bracket.sittings[: intake.beaten_in][-1]
            return 1 + sum(went_out > sitting for went_out in ledger.bracket.places.values())
        entrants = self.ids(before)
        groups = (
            [row.rank for row in rows if not entrants[row.tally.entrant].withdrawn]
            for rows in self.groups[before.pk].values()
        )
        return min((rank for ranks in groups for rank in ranks[intake.first - 1 :]), default=None)


def final_order(event: Event, stages: list[Event]) -> list[FinalPlace]:
    """Return the final order of the event's tournament, of which `stages` may be shown.

    It is empty for an event with no other stage, until all have finished, and if one is hidden.
    """
    by_id, first = {stage.pk: stage for stage in stages}, event
    while first.qualifier_id in by_id:
        first = by_id[first.qualifier_id]
    chain = with_later_stages(first, stages)
    if len(chain) == 1 or first.qualifier_id or not all(stage.finished for stage in chain):
        return []
    if Event.objects.filter(qualifier__in=chain).count() >= len(chain):
        return []
    linked = LinkedStages(chain)
    last_stage = {row.tally.entrant: stage for stage in chain for row in linked.rows(stage)}
    return [
        FinalPlace(row.rank, row.level, linked.entrants[pk], short_name(last_stage[pk]))
        for row in linked.placings()
        if (pk := row.tally.entrant)
    ]
