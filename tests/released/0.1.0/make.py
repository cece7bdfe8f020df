"""Makes the files beside it, with Upcard 0.1.0. The club and all its people are simulated."""

import gzip
import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from league import __version__
from tests.running import Installation, Visitor, eventually

HERE = Path(__file__).resolve().parent
CLUB = "The Old Ship (simulated)"
OWNER = {"name": "Olive Owner", "email": "owner@example.org", "password": "simulated-password"}
TOKEN = "upcard_simulated-token-that-opens-nothing-real"
PEOPLE = [
    *("Ann Archer", "Bob Baker", "Cat Cooper", "Dan Draper", "Eve Elder", "Fay Fisher"),
    *("Gus Glover", "Hal Hunter", "Zoë O’Dell"),
]
PAIRS = [
    *("Ann Archer & Bob Baker", "Cat Cooper & Dan Draper", "Eve Elder & Fay Fisher"),
    *("Gus Glover & Hal Hunter", "Ivy Inman & Jon Joiner", "Kit Knight & Lou Lister"),
]
TEAMS = ["Anchor", "Bell", "Crown", "Dolphin"]
GAMES = """\
Round,A1,A2,B1,B2,Points A,Points B
1,Annie Archer,Bob Baker,Cat Cooper,Dan Draper,10,6
2,Annie Archer,Cat Cooper,Bob Baker,Dan Draper,7,10
3,Annie Archer,Dan Draper,Bob Baker,Cat Cooper,10,3
"""
SET_UP = f"""
from league.models import ApiToken
from league.services import accounts
owner = accounts.sign_up(club={CLUB!r}, time_zone="Europe/London", **{OWNER!r})
owner.is_host = True
owner.save()
club = owner.memberships.get().club
ApiToken.objects.create(club=club, label="Scoreboard", digest=accounts.digest({TOKEN!r}))
"""
# A server that is stopped for an upgrade may leave a job behind, which the next version must do.
BACK_UP = """
from league.models import Event, Job
from league.services import backups, jobs
jobs.request(Job.Task.STANDINGS, Event.objects.earliest("pk").pk)
print(backups.take())
"""


class Api:
    def __init__(self, upcard):
        self.upcard = upcard

    def __call__(self, path, body=None, method=None):
        status, answer = self.upcard.ask(f"/api/v1/{path}", body, method)
        assert status in (200, 201, 204), (path, status, answer)
        return answer

    def put(self, path, **body):
        return self(path, body, "PUT")

    def post(self, path, **body):
        return self(path, body)


def night_in_play(api):
    wanted = {"name": "Friday night (simulated)", "date": "2026-10-02", "rounds": 3}
    night = api.post("events/", players=PEOPLE, house_rules={"hands": 4}, **wanted)
    event = f"events/{night['id']}/"

    def hand(game, number, side, tricks, **more):
        facts = {"maker": game["sides"][side][0]["id"], "tricks": tricks, **more}
        api.post(f"games/{game['id']}/hands/", key=f"h{number}-{tricks}", number=number, **facts)

    played, typed = api.post(f"{event}rounds/", number=1)["games"]
    for number, tricks in enumerate([3, 5, 2], 1):
        hand(played, number, number % 2, tricks)
    hand(played, 4, 0, 5, alone=True)
    api.put(f"games/{typed['id']}/result/", score=[5, 2])

    first, second = api.post(f"{event}rounds/", number=2)["games"]
    hand(first, 1, 0, 3)
    hand(first, 2, 1, 5)
    api.post(f"games/{first['id']}/undo/", key="undo", number=2)
    maker = first["sides"][0][0]["id"]
    api.put(f"games/{first['id']}/hands/1/", maker=maker, tricks=5, reason="It was a march")
    talker = first["sides"][1][0]["name"]
    why = f"{talker} talked across the table"
    api.post(f"games/{first['id']}/penalties/", side=1, points=-1, reason=why)

    hand(second, 1, 0, 4)
    pad = next(t["pad"] for t in api(f"{event}tables/") if t["number"] == second["table"])
    clash = {"action": "hand", "key": "pad", "game": second["id"], "number": 1}
    clash["hand"] = {"outcome": "euchred", "maker": 0}
    assert api.upcard.ask(f"{pad}sync/", {"writes": [clash]})[1]["notices"]

    entrants = {entrant["name"]: entrant["id"] for entrant in api(f"{event}entrants/")}
    for name in ("Gus Glover", "Hal Hunter"):
        why = f"{name} came late"
        api.post(f"{event}entrants/{entrants[name]}/adjustments/", points=-1, reason=why)
    rules = {"fee": 300, "places": 2, "most_loners": 200}
    api.put(f"{event}prizes/", rules=rules, paid=list(entrants.values())[:7])
    return {"event": night["url"], "round": 2, "table": first["table"], "number": 3}


def league(api):
    def squad(team):
        return [f"{name} {team}" for name in ("Pat", "Rob", "Sue", "Tom", "Una", "Vic")]

    def card(match, side, home_wins):
        scores = [[21, 15]] * home_wins + [[12, 21]] * (9 - home_wins)
        return api.post(f"matches/{match['id']}/cards/", side=side, scores=scores)["state"]

    teams = [
        {"name": team, "venue": f"The {team}", "captain": f"Pat {team}", "players": squad(team)}
        | {"phone": f"07700 90000{n}"}
        for n, team in enumerate(TEAMS)
    ]
    winter = api.post("seasons/", name="Winter (simulated)", starts_on="2026-10-01", teams=teams)
    season = f"seasons/{winter['id']}/"
    confirmed, unconfirmed, moved, postponed, *_ = api.post(f"{season}fixtures/")["matches"]
    api.put(f"{season}fixtures/")
    for match in (confirmed, unconfirmed):
        names = [squad(match[side]["name"]) for side in ("home", "away")]
        api.put(f"matches/{match['id']}/line-up/", names=names)
    assert [card(confirmed, side, 6) for side in (0, 1)] == ["unconfirmed", "played"]
    assert card(unconfirmed, 0, 4) == "unconfirmed"
    api.put(f"matches/{moved['id']}/date/", date="2026-10-12", reason="The pub has a quiz")
    api.put(f"matches/{postponed['id']}/date/", date=None, reason="Floods")

    cup = f"events/{api.post(f'{season}cups/', name='Cup (simulated)', date='2026-11-17')['id']}/"
    for match, games in zip(
        api.post(f"{cup}rounds/", number=1)["matches"], ([5, 4], [2, 7]), strict=True
    ):
        api.put(f"matches/{match['id']}/result/", games=games)
    api.post(f"{cup}rounds/", number=2)
    api.put(f"{cup}rounds/2/date/", date="2026-12-08")


def groups_then_a_knockout(api):
    wanted = {"name": "Pairs (simulated)", "date": "2026-09-19", "format": "round-robin"}
    groups = api.post(
        "events/", players=PAIRS, rules="north-american", options={"groups": 2}, **wanted
    )
    event = f"events/{groups['id']}/"
    for number in range(1, groups["rounds"] + 1):
        for game in api.post(f"{event}rounds/", number=number)["games"]:
            # The earlier pair always wins, so that nobody is level.
            first, second = (side[0]["id"] for side in game["sides"])
            score = [10, 3 + number] if first < second else [3 + number, 10]
            api.put(f"games/{game['id']}/result/", score=score)
    finals = api.post(f"{event}knockouts/", name="Finals (simulated)", through=2)
    api.post(f"events/{finals['id']}/rounds/", number=1)


def old_games_and_new_names(api):
    upload = api.post("imports/", text=GAMES, name="Old games (simulated)", rules="north-american")
    assert api.put(f"imports/{upload['id']}/")["state"] == "stored"
    players = {player["name"]: player["id"] for player in api("players/")}
    api.put(f"players/{players['Cat Cooper']}/", name="Cat Carter")
    api.post(f"players/{players['Annie Archer']}/merge/", into=players["Ann Archer"])
    api.post(f"players/{players['Hal Hunter']}/anonymity/")


def only(rows, *keys):
    return [{key: row[key] for key in keys} for row in rows]


def event_answers(api, event):
    path = f"events/{event['id']}/"
    return {
        "standings": api(f"{path}standings/")["standings"],
        "history": only(api(f"{path}history/"), "by", "summary", "reason"),
        "tables": api(f"{path}tables/"),
        "disputes": only(api(f"{path}disputes/"), "cause"),
        "prizes": api(f"{path}prizes/"),
    }


def public_paths(upcard, club):
    """Every page and file that a stranger can reach by links from the club's own."""
    stranger, found, waiting = Installation(upcard.folder), set(), {club}
    stranger.address = upcard.address
    while waiting:
        found.add(path := waiting.pop())
        status, page = stranger.ask(path)
        assert status == 200, path
        if path.endswith("/"):
            links = re.findall(rf'href="[^"]*?({club}[^"?#]*)', page)
            waiting |= {link for link in links if not link.endswith(".xlsx")} - found
    return sorted(found)


def answers(api):
    upcard, (season,) = api.upcard, api("seasons/")
    paths = public_paths(upcard, api("club/")["url"])
    owner = Visitor(upcard.address)
    owner.submit("/sign-in/", username=OWNER["email"], password=OWNER["password"])
    pages = {team: f"/run{season['url'][2:]}teams/{team.lower()}/" for team in TEAMS}
    calendars = [f"{season['url']}teams/{team.lower()}/fixtures.ics" for team in TEAMS]
    matches = api(f"seasons/{season['id']}/fixtures/")["matches"]
    return {
        "events": {event["url"]: event_answers(api, event) for event in api("events/")},
        "players": sorted(player["name"] for player in api("players/")),
        "fixtures": {season["url"]: only(matches, "round", "date", "state", "score")},
        "captains": [
            {"team": team, "page": page, "link": owner.captains_link(page)}
            for team, page in pages.items()
        ],
        "calendars": {p: re.findall(r"^UID:(\S+)", upcard.ask(p)[1], re.M) for p in calendars},
        "public_paths": paths,
    }


def keep(database, name):
    with closing(sqlite3.connect(database)) as opened:
        opened.execute("VACUUM")
    (HERE / name).write_bytes(gzip.compress(Path(database).read_bytes(), mtime=0))


def main():
    assert __version__ == HERE.name, f"Only Upcard {HERE.name} may make these files."
    assert not (HERE / "club.zip").exists(), "A release's files are made once."
    with tempfile.TemporaryDirectory() as folder:
        with Installation(Path(folder), REDIS_URL="") as upcard:

            def run(*arguments):
                done = upcard.run(*arguments)
                assert done.returncode == 0, done.stderr
                return done.stdout

            upcard.migrated()
            run("shell", "--command", SET_UP)
            upcard.token, api = TOKEN, Api(upcard.serve())
            next_hand = night_in_play(api)
            league(api)
            groups_then_a_knockout(api)
            old_games_and_new_names(api)
            eventually(lambda: upcard.ask("/healthz")[1]["jobs_waiting"] == 0)
            expected = answers(api)
            upcard.server.terminate()
            upcard.server.wait()
        keep(run("shell", "--command", BACK_UP).splitlines()[-1], "backup.sqlite3.gz")
        run("export", HERE / "club.zip", "--club", CLUB)
        keep(Path(folder) / "data" / "upcard.sqlite3", "upcard.sqlite3.gz")
    about = {"about": f"What Upcard {__version__} answered about a simulated club."}
    about |= {"schema": "0001", "club": CLUB, "owner": OWNER, "token": TOKEN}
    text = json.dumps(about | {"next_hand": next_hand} | expected, ensure_ascii=False, indent=1)
    (HERE / "expected.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
