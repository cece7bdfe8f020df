"""Every writing route, done and then undone. A new one is tried here once it is in `acts.py`."""

import re

import pytest
from django.db import transaction
from django.test import Client

from league import __version__
from league.corrections.queries import with_undos
from league.models.journal import UNJOURNALED_COLUMNS
from league.text.history_actions import Action
from tests.pages import Tab
from tests.world import routes
from tests.writes.acts import ACTS, PEOPLE
from tests.writes.steps import Press
from tests.writes.trials import do, stored

pytestmark = pytest.mark.rehearsal

# These are a player's, a table's or a captain's own, or are about who may use Upcard at all.
NOT_AN_ORGANISERS_WORK = {
    *("post Hands", "post Undo", "delete OwnSignUp", "own-sign-up: Cancel my place"),
    *("play: Start scoring", "post Play", "keep-games: Keep them"),
    *("night: seat them later", "post Night", "keep-night: Keep it", "post KeptNights"),
    *("new-club: Add the club", "restore-club: Restore it"),
    *(str(way) for act in PEOPLE for way in act.ways),
}
# These change no event and no season.
BESIDE_THE_CLUBS_WORK = {
    *("files: Read it", "post Imports", "patch OneImport", "upload-row: Read it like this"),
    *("club-settings: Save", "patch OwnClub"),
    *("unsent-messages: I have told them", "delete OneUnsentMessage"),
}
NOT_THE_CLUBS_WORK = {"Change", "UndoRecord", "Upload", "User", "SecurityFact"}
TRIED = [
    (act, way)
    for act in ACTS
    for way in act.ways
    if str(way) not in NOT_AN_ORGANISERS_WORK | BESIDE_THE_CLUBS_WORK
]


def work(rows):
    return {
        key: {column: value for column, value in row.items() if column not in UNJOURNALED_COLUMNS}
        for key, row in rows.items()
        if key[0] not in NOT_THE_CLUBS_WORK
    }


def last_line(stage):
    return stage.club.changes.values_list("pk", flat=True).first() or 0


def undo_since(stage, line_id):
    """Undo each later operation through the API, newest first. False if one is not offered."""
    headers = {"Authorization": f"Bearer {stage.person('me').token}"}
    lines = list(stage.club.changes.filter(pk__gt=line_id))
    for line in {line.operation: line for line in lines}.values():
        if not with_undos([line])[0][1]:
            return False
        answer = Client().post(f"/api/v1/history/{line.pk}/undo/", headers=headers)
        assert answer.status_code == 204, answer.content
    return bool(lines)


def said_it_was_final(stage, act):
    """Whether the act's own page, or the confirmation that its button leads to, says so."""
    press = next(way for way in act.ways if isinstance(way, Press))
    tab = Tab(stage.person("me").browser, stage.address(press.page, press.scene))
    if "cannot be undone" in tab.text:
        return True
    with transaction.atomic():
        asked = tab.press(press.buttons[0])
        transaction.set_rollback(True)
    return "cannot be undone" in asked.text and "Go ahead" in asked.text


@pytest.mark.parametrize(("act", "way"), [pytest.param(*each, id=str(each[1])) for each in TRIED])
def test_undoing_it_leaves_every_row_as_it_was_and_no_page_stale(stage, act, way):
    do(act.given, stage, "me")
    with transaction.atomic():
        line, before = last_line(stage), do([way], stage, "me")
        done = stored()
        if stage.club.changes.exists() and undo_since(stage, line):
            after = stored()
            assert work(after) == work(before)
            for key in done.keys() & before.keys():
                if done[key].get("revision") != before[key].get("revision"):
                    assert after[key]["revision"] > done[key]["revision"], key
            return
        transaction.set_rollback(True)
    assert said_it_was_final(stage, act)


def every_answer(stage):
    """Return each page and API answer, without its one-time keys and its revisions."""
    me, answers = stage.person("me"), {}
    headers = {"Authorization": f"Bearer {me.token}"}
    for route in routes():
        if re.search("history|archive|backups|healthz|schema|files/|imports/|site", route.pattern):
            continue
        address = stage.world.address(route)
        response = me.browser.get(address, headers=headers)
        if response.status_code == 200 and "sheet" not in response["Content-Type"]:
            answers[address] = without_history(response.content.decode(errors="replace"))
    return answers


def without_history(page):
    volatile = [
        r'<ol class="changes">.*?</ol>',
        r'<input type="hidden"[^>]*>',
        r'(?<=<option value=")\d+ \d+ ',  # a match and its revision
        rf"{re.escape(__version__)}-[\w-]+",  # an ETag
        r'"(revision|at)": ?[\d.]+',
        r"^(SEQUENCE|DTSTAMP):.*?$",
    ]
    return re.sub("|".join(volatile), "", page, flags=re.DOTALL | re.MULTILINE)


@pytest.mark.long
def test_after_everything_is_done_and_undone_every_page_and_answer_is_as_it_was(stage):
    before, undone = every_answer(stage), set()
    for act, way in {id(act): (act, way) for act, way in TRIED}.values():
        if str(way) == "delete OneImport":  # the one file has been imported and undone
            continue
        with transaction.atomic():
            line = last_line(stage)
            for step in (*act.given, way):
                status, answer = step.prepare(stage, stage.person("me"))()
                assert status < 400, (step.route, answer)
            actions = set(stage.club.changes.filter(pk__gt=line).values_list("action", flat=True))
            is_plain = not actions & {Action.UNDONE, Action.HAND} and actions
            if is_plain and undo_since(stage, line):
                undone |= actions
            else:
                transaction.set_rollback(True)
    assert len(undone) > 40
    after = every_answer(stage)
    assert after.keys() == before.keys()
    for address in before:
        assert after[address].splitlines() == before[address].splitlines(), address
