"""What each release wrote still opens. Only commands and HTTP are used, as models change."""

import gzip
import json
import re
import sqlite3
from contextlib import closing

import psycopg
import pytest
from psycopg import sql

from tests.running import Visitor, eventually
from tests.shared_data import ROOT

pytestmark = pytest.mark.rehearsal

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "released").glob("*/expected.json"))


class Release:
    def __init__(self, folder, upcard):
        self.folder, self.upcard = folder, upcard
        self.expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
        if "secret_key" in self.expected:  # it signed the links in that release's mail
            upcard.environment["UPCARD_SECRET_KEY"] = self.expected["secret_key"]

    def unpacked(self, name, into=""):
        path = self.upcard.folder / into / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.decompress((self.folder / f"{name}.gz").read_bytes()))
        return path

    def run(self, *arguments):
        done = self.upcard.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def get(self, path):
        status, answer = self.upcard.ask(path)
        assert status == 200, path
        return answer

    def events(self):
        """Each event's API path by its public one, as an archive does not keep ids."""
        return {e["url"]: f"/api/v1/events/{e['id']}/" for e in self.get("/api/v1/events/")}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, upcard):
    return Release(request.param, upcard)


def as_released(answer, expected):
    """The answer, without the keys that later versions have added."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {key: as_released(answer[key], expected[key]) for key in expected if key in answer}
    if isinstance(answer, list) and isinstance(expected, list):
        return [*map(as_released, answer, expected), *answer[len(expected) :]]
    return answer


def check_records(release):
    expected, events = release.expected, release.events()
    assert events.keys() == expected["events"].keys()
    for url, path in events.items():
        released = expected["events"][url]
        then = {part: released[part] for part in released.keys() - {"history", "tables"}}
        now = {part: release.get(f"{path}{part}/") for part in then}
        now["standings"] = now["standings"]["standings"]
        assert as_released(now, then) == then, url
        history = [as_released(n, released["history"][0]) for n in release.get(f"{path}history/")]
        for line in released["history"]:
            assert line in history, url
            history = history[history.index(line) + 1 :]
    assert sorted(p["name"] for p in release.get("/api/v1/players/")) == expected["players"]
    fixtures = {
        season["url"]: release.get(f"/api/v1/seasons/{season['id']}/fixtures/")["matches"]
        for season in release.get("/api/v1/seasons/")
    }
    assert as_released(fixtures, expected["fixtures"]) == expected["fixtures"]
    check_seasons_of_nights(release)
    check_cash_book(release)


def check_cash_book(release):
    """Each night's line in the cash book has the takings that the release showed."""
    book = release.get("/api/v1/cash-book/?start=2000-01-01&end=2999-12-31")
    taken = {f"/api/v1/events/{line['event']}/": line["taken"] for line in book["lines"]}
    for url, path in release.events().items():
        prizes = release.expected["events"][url]["prizes"]
        if "takings" in prizes:
            assert taken.get(path, 0) == prizes["takings"], url


def check_seasons_of_nights(release):
    seasons = {season["url"]: season for season in release.get("/api/v1/night-seasons/")}
    standings = {url: season["standings"] for url, season in seasons.items()}
    then = release.expected.get("night_seasons", {})
    assert as_released(standings, then) == then
    for url, league in release.expected.get("pairs_leagues", {}).items():
        now = release.get(f"/api/v1/pairs-leagues/{seasons[url]['id']}/")
        assert as_released(now, league) == league, url


def check_what_an_archive_leaves_out(release):
    """Sign-up links, imports, members and unsubscribes, where the release recorded them."""
    expected, address = release.expected, release.upcard.address
    for path, then in (expected.get("sign_up_links", {}) | expected.get("imports", {})).items():
        assert as_released(release.get(path), then) == then, path
    if members := expected.get("members"):
        assert as_released(release.get("/api/v1/members/"), members) == members
    if scorer := expected.get("scorer"):
        sign_in = {"username": scorer["email"], "password": scorer["password"]}
        assert expected["club"] in Visitor(address).submit("/sign-in/", **sign_in)
    for path in expected.get("unsubscribed", []):
        assert "Start my mail again" in Visitor(address).read(path)


def one_of_each_kind(paths):
    """Opening them all takes seconds, so only one test does."""
    varying = r"\d+|(?<=/players/).+|(?<=/teams/)[^/]+|[^/]+/\w+\.(csv|json)$"
    return {re.sub(varying, "*", path): path for path in paths}.values()


def check_public_pages(release, paths):
    stranger = Visitor(release.upcard.address)
    for path in paths:
        assert stranger.read(path), path
    for path, uids in release.expected["calendars"].items():
        assert re.findall(r"^UID:(\S+)", stranger.read(path), re.M) == uids
    for path in paths:
        if found := re.fullmatch(r"/c/(.+)/(.+)/night\.ics", path):
            assert f"UID:{found[1]}.{found[2]}@upcard" in stranger.read(path).replace("\r\n ", "")


def check_play_goes_on(release):
    where = release.expected["next_hand"]
    event = release.events()[where["event"]]
    games = release.get(f"{event}rounds/{where['round']}/")["games"]
    (game,) = (game for game in games if game["table"] == where["table"])

    def totals():
        return {row["name"]: row["total"] for row in release.get(f"{event}standings/")["standings"]}

    before = totals()
    assert release.upcard.score(game, where["number"]) == 201
    maker = game["sides"][0][0]["name"]
    assert totals()[maker] > before[maker]


def check_jobs_are_done(release):
    eventually(lambda: release.get("/healthz")["jobs_waiting"] == 0, seconds=20)
    assert release.get("/healthz")["jobs_failed"] == 0
    assert "Traceback" not in release.upcard.log()


def check_all_is_as_it_was(release, choose=one_of_each_kind):
    expected, upcard = release.expected, release.upcard
    upcard.serve().token = expected["token"]
    check_records(release)
    check_play_goes_on(release)
    check_what_an_archive_leaves_out(release)
    check_public_pages(release, choose(expected["public_paths"]))
    phone, owner = Visitor(upcard.address), Visitor(upcard.address)
    for url, path in release.events().items():
        tables = expected["events"][url]["tables"]
        assert as_released(release.get(f"{path}tables/"), tables) == tables
        assert all(phone.read(table["pad"]) for table in tables)
    email, password = expected["owner"]["email"], expected["owner"]["password"]
    owner.submit("/sign-in/", username=email, password=password)
    for captain in expected["captains"]:
        assert captain["team"] in phone.read(captain["link"])
        assert owner.captains_link(captain["page"]) == captain["link"]
    check_jobs_are_done(release)


def copy_rows(database, url):
    """Table by table as the release laid them out, with no help from today's models."""
    with closing(sqlite3.connect(database)) as source, psycopg.connect(url) as target:
        target.execute("set time zone 'UTC'")  # SQLite's times are in it, and do not say so
        ours = "select name from sqlite_master where type = 'table' and name glob 'league_*'"
        for (name,) in source.execute(ours).fetchall():
            rows, table = source.execute(f'select * from "{name}"'), sql.Identifier(name)
            columns = [column for column, *_ in rows.description]
            listed = sql.SQL(", ").join(map(sql.Identifier, columns))
            statement = sql.SQL("copy {} ({}) from stdin").format(table, listed)
            with target.cursor().copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
            if "id" in columns:
                counter = "select setval(pg_get_serial_sequence(%s, 'id'), max(id)) from {}"
                target.execute(sql.SQL(counter).format(table), [name])


def test_a_released_database_is_upgraded_by_starting(release):
    release.unpacked("upcard.sqlite3", into="data")
    check_all_is_as_it_was(release, choose=list)


@pytest.mark.long
def test_a_released_backup_is_restored(release):
    release.run("restore", release.unpacked("backup.sqlite3"))
    check_all_is_as_it_was(release)


@pytest.mark.long
def test_a_released_backup_is_restored_into_an_empty_postgresql(postgres, release):
    release.upcard.environment["DATABASE_URL"] = postgres.url
    release.run("restore", release.unpacked("backup.sqlite3"))
    check_all_is_as_it_was(release)


@pytest.mark.long
def test_a_released_postgresql_is_upgraded_by_starting(postgres, release):
    release.upcard.environment["DATABASE_URL"] = postgres.url
    release.run("migrate", "league", release.expected["schema"], "--skip-checks")
    copy_rows(release.unpacked("upcard.sqlite3"), postgres.url)
    check_all_is_as_it_was(release)


def test_a_released_archive_is_restored_with_new_links(release):
    expected, upcard = release.expected, release.upcard
    release.run("restore", release.folder / "club.zip")
    token = release.run("token", "--club", expected["club"]).splitlines()[-1]
    upcard.serve().token = expected["token"]
    assert upcard.ask("/api/v1/events/")[0] == 401
    upcard.token = token
    check_records(release)
    check_play_goes_on(release)
    by_id = re.compile(r"/(games|matches)/\d+/")
    lasting = [path for path in expected["public_paths"] if not by_id.search(path)]
    check_public_pages(release, one_of_each_kind(lasting))

    phone, owner = Visitor(upcard.address), Visitor(upcard.address)
    assert all(upcard.ask(path)[0] == 404 for path in expected.get("sign_up_links", {}))
    for url, path in release.events().items():
        old, new = expected["events"][url]["tables"], release.get(f"{path}tables/")
        assert [table["number"] for table in new] == [table["number"] for table in old]
        assert all(phone.read(table["pad"]) for table in new)
        assert all(upcard.ask(table["pad"])[0] == 404 for table in old)
    owner.submit(upcard.welcome_path, club=expected["club"], **expected["owner"])
    for captain in expected["captains"]:
        assert captain["team"] in phone.read(owner.captains_link(captain["page"]))
        assert upcard.ask(captain["link"])[0] == 404
    check_jobs_are_done(release)
