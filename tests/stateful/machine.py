"""What the three machines share: a club that is rolled back, a plain model, repeats and undos."""

import os

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from league.clubs.services import clubs
from league.core.errors import SERVICE_ERRORS, ConfirmationRequired
from league.core.services import job_runner
from league.core.services.actors import Actor
from league.corrections.services import undo as undoing
from league.models import Change, GameResult, MatchResult, StoredHand

ANY = st.integers(0, 99)
RESULTS = (StoredHand, GameResult, MatchResult)


def run(machine):
    """RUNS=500 is a long search, and unseeded."""
    runs = int(os.environ.get("RUNS", 0))
    chosen = settings(
        max_examples=runs or 4,
        derandomize=not runs,
        stateful_step_count=40 if runs else 25,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=chosen)


def pick(things, index):
    things = list(things)
    return things[index % len(things)] if things else None


class Machine(RuleBasedStateMachine):
    """`model` holds all that the test knows, in values that are replaced and never changed."""

    def __init__(self):
        super().__init__()
        self._transaction = transaction.atomic()
        self._transaction.__enter__()
        self.club = clubs.create_club("The Crown", owner=None)
        self.model, self.undos, self.standing, self.seen = {}, {}, set(), None

    def teardown(self):
        transaction.set_rollback(True)
        self._transaction.__exit__(None, None, None)

    def do(self, call, sets=None, *, twice=False, undo=None):
        """Make the call as an organiser would. If it is taken, the model `sets` these values."""
        last = self.last_line()
        if not self._send(call):
            assert self.last_line() == last, "A refusal left a line of history."
            return False
        lines = Change.objects.filter(pk__gt=last).exclude(by="Upcard").order_by("pk")
        before = {key: self.model.get(key) for key in sets or {}}
        if line := lines.first():
            self.undos[line.pk] = undo or (lambda: before)
        else:
            assert before == (sets or {}), "It changed nothing, and did not say so."
        self.model |= sets or {}
        if twice:
            last = self.last_line()
            self._send(call)
            assert self.last_line() == last, "It acted twice."
        return True

    def _send(self, call, agreed=""):
        try:
            call(Actor("Owner", organises=True, seen=self.seen, agreed=agreed, is_person=True))
        except ConfirmationRequired as cost:
            return "overbooked" not in cost.title and self._send(call, cost.agreed)
        except SERVICE_ERRORS:
            return False
        job_runner.run_due_jobs()
        return True

    def last_line(self):
        return self.club.changes.values_list("pk", flat=True).first() or 0

    @precondition(lambda self: self.undos)
    @rule(back=st.integers(0, 5))
    def undo(self, back):
        line = pick(Change.objects.filter(pk__in=self.undos), back)
        if line is None:
            return
        its_own = {
            (table, row.pk)
            for table in RESULTS
            for row in table.objects.filter(entered__operation=line.operation)
            if line.operation
        }
        if self.do(lambda by: undoing.undo(line, by=by), self.undos[line.pk](), twice=True):
            self.standing -= its_own  # an undo is a recorded act, and removes just what it added

    @invariant()
    def no_result_has_gone_without_a_recorded_act(self):
        for table in RESULTS:
            stood = [pk for kind, pk in self.standing if kind is table]
            assert table.objects.filter(pk__in=stood).count() == len(stood)
        self.standing = {
            (table, pk)
            for table in RESULTS
            for pk in table.objects.live().values_list("pk", flat=True)
        }
