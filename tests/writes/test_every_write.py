"""Every writing route, sent twice and sent stale. A new one fails here until it is in `acts.py`."""

import pytest
from django.db import transaction

from league.core.queries import cache
from tests.pages import Tab
from tests.shared_data import ROOT
from tests.world import routes
from tests.writes.acts import ACTS
from tests.writes.trials import TRIALS, do, stored

# These take a POST, and store nothing of a club's.
STORE_NOTHING = {"sign-in", "sign-out", "backups", "demo", "static-site", "post Trials"}
# These take a file or put back a whole database, and have their own trials.
TRIED_ELSEWHERE = {
    "restore-backup",
    "upload-backup",
    "first-run-restore",
    "post MatchPhoto",
    "post Crest",
}
# Every write moves these, and none of them is anybody's work.
BOOKKEEPING = {"revision", "structure_revision", "results_revision", "last_login"}


def written(before, after):
    """Each value that was set between the two, by its row and its column."""
    return {
        (key, column): value
        for key, row in after.items()
        for column, value in row.items()
        if column not in BOOKKEEPING and (key not in before or before[key][column] != value)
    }


@pytest.mark.parametrize(("act", "way"), TRIALS)
def test_sent_twice_it_acts_once_and_ends_alike(stage, act, way):
    do(act.given, stage, "me")
    send, before = way.prepare(stage, stage.person("me")), stored()
    first, once = send(), stored()
    assert first[0] < 400, first
    assert once != before, "It did nothing, even the first time."
    assert send() == first
    assert stored() == once


@pytest.mark.parametrize(("act", "way"), TRIALS)
@pytest.mark.rehearsal
def test_sent_stale_it_undoes_nothing_that_was_done_meanwhile(stage, act, way):
    do(act.given, stage, "me")
    send = way.prepare(stage, stage.person("me"))
    before = do(act.meanwhile or [way], stage, "colleague")
    theirs = stored()
    assert theirs != before, "Nothing was done meanwhile."
    assert send()[0] < 500
    now = stored()
    undone = {
        (key, column): value
        for (key, column), value in written(before, theirs).items()
        if key not in now or now[key][column] != value
    }
    assert undone == {}
    # What they took away must not come back under a new id, nor what they entered be outranked.
    new_lines = [
        row["action"] for key, row in now.items() if key[0] == "Change" and key not in theirs
    ]
    assert not (act.meanwhile and new_lines) or act.alongside, new_lines


@pytest.mark.rehearsal
def test_every_route_that_writes_is_on_trial(stage):
    writing, me = set(), stage.person("me")
    for route in routes():
        if route.pattern.startswith("api/"):
            methods = ("post", "put", "patch", "delete")
            writing |= {f"{m} {route.name}" for m in methods if hasattr(route.view.view_class, m)}
            continue
        address = stage.world.address(route)
        page = me.browser.get(address)
        if page.status_code == 405:
            writing.add(route.name)
        elif page.status_code == 200 and "html" in page["Content-Type"]:
            forms = Tab(me.browser, address, page).page.select("form[method=post]")
            assert all(form.select("[name=page_key]") for form in forms), route
            writing |= {route.name for form in forms if not form.get("action")}
    tried = set()
    for act in ACTS:
        with transaction.atomic():
            do(act.given, stage, "me")
            for way in act.ways:
                way.prepare(stage, stage.person("me"))
                tried.add(way.route)
            transaction.set_rollback(True)
        cache.clear_all()  # the next act uses the same revisions again
    assert writing - tried - STORE_NOTHING - TRIED_ELSEWHERE == set()


def test_no_form_goes_without_its_keys():
    pages = [page.read_text(encoding="utf-8") for page in (ROOT / "templates").rglob("*.html")]
    assert all(page.count('method="post"') == page.count("{% form_keys %}") for page in pages)
