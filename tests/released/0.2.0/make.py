"""Makes the files beside it, with Upcard 0.2.0. The club and all its people are simulated."""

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
SCORER = {"name": "Sam Scorer", "email": "scorer@example.org", "password": "simulated-password-2"}
UNSUBSCRIBED = "no-mail@example.org"
SECRET_KEY = "simulated-secret-key-that-signs-only-this-simulated-clubs-links"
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
from league.services import accounts, mail, members
owner = accounts.sign_up(club={CLUB!r}, time_zone="Europe/London", **{OWNER!r})
owner.is_host = True
owner.save()
club = owner.memberships.get().club
digest = accounts.digest({TOKEN!r})
ApiToken.objects.create(club=club, label="Scoreboard", digest=digest, made_by=owner)
secret = members.invite(club, role="scorer", label="Sam", by=owner.name, made_by=owner)
members.accept(members.find_invitation(secret), accounts.new_user(**{SCORER!r}))
print(mail._signer().sign(mail._digest({UNSUBSCRIBED!r})))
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

    def patch(self, path, **body):
        return self(path, body, "PATCH")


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


def entrant_ids(api, event):
    return {entrant["name"]: entrant["id"] for entrant in api(f"{event}entrants/")}


def play_round(api, event, number):
    """Draw a round and enter its totals. The side with the earliest player wins."""
    for game in api.post(f"{event}rounds/", number=number)["games"]:
        first, second = (min(seat["id"] for seat in side) for side in game["sides"])
        losing = (number + 3 * game["table"]) % 10
        score = [10, losing] if first < second else [losing, 10]
        api.put(f"games/{game['id']}/result/", score=score)


def night_with_sign_ups(api):
    """Leave a sign-up in every state, and return the path of each one's private link."""
    wanted = {"name": "Charity night (simulated)", "date": "2099-03-06", "rounds": 3}
    wanted |= {"starts_at": "19:30", "place": "The back room", "notes": "Bring a raffle prize."}
    night = api.post("events/", sign_up={"open": True, "places": 4}, **wanted)
    event = f"events/{night['id']}/"
    api.put(f"{event}prizes/", rules={"fee": 400, "door_fee": 550, "places": 1})
    api.post(f"{event}door/link/")
    names = ["Mia Mason", "Ned Naylor", "Oli Ostler", "Pam Potter", "Ray Reeve", "Sid Sawyer"]
    contacts = ["mia@example.org", "07700 900123", "oli@example.org", "", UNSUBSCRIBED, ""]
    keys = [
        api.post(f"{event}sign-ups/", name=name, contact=contact)["key"]
        for name, contact in zip(names, contacts, strict=True)
    ]
    rows = {row["name"]: f"{event}sign-ups/{row['id']}/" for row in api(f"{event}sign-ups/")}
    api.patch(rows["Mia Mason"], here=True, paid="ahead")
    api.patch(rows["Ned Naylor"], here=True, paid="at-the-door")
    api.patch(rows["Oli Ostler"], paid="ahead")
    api(f"sign-ups/{keys[3]}/", method="DELETE")
    states = [api(f"sign-ups/{key}/")["state"] for key in keys]
    assert states == ["here", "here", "in", "cancelled", "in", "waiting"]
    assert api(f"{event}door/")["takings"] == 400 + 550 + 400
    return [f"/api/v1/sign-ups/{key}/" for key in keys]


def finished_night_with_named_prizes(api):
    """Both fees are taken, a substitute plays round 2, and a penalty is undone."""
    wanted = {"name": "Harvest night (simulated)", "date": "2026-09-11", "rounds": 2}
    night = api.post("events/", rules="north-american", **wanted)
    event = f"events/{night['id']}/"
    rules = {"fee": 300, "door_fee": 500, "places": 2, "kept": 10}
    api.put(f"{event}prizes/", rules=rules)
    payments = ["ahead"] * 4 + ["at-the-door"] * 3 + [""]
    for name, paid in zip(PEOPLE[:8], payments, strict=True):
        row = api.post(f"{event}door/", name=name)
        api.patch(f"{event}sign-ups/{row['id']}/", paid=paid)
    entrants = entrant_ids(api, event)
    named = [
        {"title": "Best lady", "category": "Ladies", "amount": 250},
        {"title": "Raffle", "won_by": "chosen", "share": 10},
        {"title": "Wooden spoon", "won_by": "last"},
    ]
    labels = {"Ladies": [entrants["Eve Elder"], entrants["Fay Fisher"]]}
    labels["Raffle"] = [entrants["Dan Draper"]]
    api.put(f"{event}prizes/", rules=rules, named=named, labels=labels)
    play_round(api, event, 1)
    api.post(f"{event}entrants/{entrants['Gus Glover']}/departure/", substitute="Wes Wright")
    play_round(api, event, 2)

    penalised = f"{event}entrants/{entrants['Bob Baker']}/adjustments/"
    api.post(penalised, points=-3, reason="Given to the wrong player")
    api.post(f"history/{api(f'{event}history/')[0]['id']}/undo/")
    assert any(line["undone"] for line in api(f"{event}history/"))
    api.post(f"{event}finish/")
    assert api(f"{event}prizes/")["takings"] == 4 * 300 + 3 * 500
    return night["id"]


def season_of_nights(api, first_night):
    wanted = {"name": "Quiet night (simulated)", "date": "2026-09-18", "rounds": 1}
    night = api.post("events/", players=PEOPLE[:4], rules="north-american", **wanted)
    play_round(api, f"events/{night['id']}/", 1)
    api.post(f"events/{night['id']}/finish/")
    api.post("night-seasons/", name="Autumn (simulated)", nights=[first_night, night["id"]])


def pairs_league(api):
    """Two of three nights are played, the second with a pair's substitute."""
    pairs = [f"The Aces: {PAIRS[0]} (sub: Wes Wright)", *PAIRS[1:4]]
    wanted = {"name": "Monday pairs (simulated)", "starts_on": "2026-09-07", "weeks": 3, "games": 2}
    made = api.post("pairs-leagues/", pairs=pairs, **wanted)
    aces = [PAIRS[0], "Ann Archer & Wes Wright"]
    for night, first_pair in zip(made["nights"], aces, strict=False):
        event = f"events/{night['id']}/"
        for pair in (first_pair, *PAIRS[1:4]):
            api.post(f"{event}door/", name=pair)
        for number in (1, 2):
            play_round(api, event, number)
        api.post(f"{event}finish/")
    return made["id"]


def swiss_with_a_pot_then_a_knockout(api):
    wanted = {"name": "Swiss (simulated)", "date": "2026-09-26", "format": "swiss", "rounds": 3}
    swiss = api.post("events/", players=PAIRS, rules="north-american", **wanted)
    event = f"events/{swiss['id']}/"
    paid = list(entrant_ids(api, event).values())
    api.put(f"{event}prizes/", rules={"fee": 1000, "places": 3, "kept_sum": 500}, paid=paid)
    for number in (1, 2, 3):
        play_round(api, event, number)
    finals = api.post(f"{event}knockouts/", name="Swiss final (simulated)", through=2)
    knockout = f"events/{finals['id']}/"
    # The second seed wins, so that the knockout and the Swiss have different winners.
    (game,) = api.post(f"{knockout}rounds/", number=1)["games"]
    api.put(f"games/{game['id']}/result/", score=[7, 10])
    api.post(f"{knockout}finish/")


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
        "history": only(api(f"{path}history/"), "by", "summary", "reason", "undone"),
        "tables": api(f"{path}tables/"),
        "disputes": only(api(f"{path}disputes/"), "cause"),
        "prizes": api(f"{path}prizes/"),
        "sign-ups": only(api(f"{path}sign-ups/"), "name", "contact", "state", "paid"),
        "door": {"takings": api(f"{path}door/")["takings"]},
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


def answers(api, pairs_league_id, sign_up_links):
    upcard, (season,) = api.upcard, api("seasons/")
    paths = public_paths(upcard, api("club/")["url"])
    owner = Visitor(upcard.address)
    owner.submit("/sign-in/", username=OWNER["email"], password=OWNER["password"])
    pages = {team: f"/run{season['url'][2:]}teams/{team.lower()}/" for team in TEAMS}
    calendars = [f"{season['url']}teams/{team.lower()}/fixtures.ics" for team in TEAMS]
    matches = api(f"seasons/{season['id']}/fixtures/")["matches"]
    pairs = api(f"pairs-leagues/{pairs_league_id}/")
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
        "night_seasons": {s["url"]: s["standings"] for s in api("night-seasons/")},
        "pairs_leagues": {pairs["url"]: {key: pairs[key] for key in ("pairs", "standings")}},
        "sign_up_links": {path: upcard.ask(path)[1] for path in sign_up_links},
        "members": only(api("members/"), "name", "email", "role"),
        "imports": {"/api/v1/imports/1/": {"state": api("imports/1/")["state"]}},
    }


def keep(database, name):
    with closing(sqlite3.connect(database)) as opened:
        opened.execute("VACUUM")
    (HERE / name).write_bytes(gzip.compress(Path(database).read_bytes(), mtime=0))


def main():
    assert __version__ == HERE.name, f"Only Upcard {HERE.name} may make these files."
    assert not (HERE / "club.zip").exists(), "A release's files are made once."
    with tempfile.TemporaryDirectory() as folder:
        with Installation(Path(folder), REDIS_URL="", UPCARD_SECRET_KEY=SECRET_KEY) as upcard:

            def run(*arguments):
                done = upcard.run(*arguments)
                assert done.returncode == 0, done.stderr
                return done.stdout

            upcard.migrated()
            stop_link = f"/mail/{run('shell', '--command', SET_UP).splitlines()[-1]}/"
            upcard.token, api = TOKEN, Api(upcard.serve())
            assert upcard.ask(stop_link, {})[0] == 200
            next_hand = night_in_play(api)
            league(api)
            groups_then_a_knockout(api)
            sign_up_links = night_with_sign_ups(api)
            season_of_nights(api, finished_night_with_named_prizes(api))
            pairs_league_id = pairs_league(api)
            swiss_with_a_pot_then_a_knockout(api)
            old_games_and_new_names(api)
            eventually(lambda: upcard.ask("/healthz")[1]["jobs_waiting"] == 0)
            expected = answers(api, pairs_league_id, sign_up_links)
            upcard.server.terminate()
            upcard.server.wait()
        keep(run("shell", "--command", BACK_UP).splitlines()[-1], "backup.sqlite3.gz")
        run("export", HERE / "club.zip", "--club", CLUB)
        keep(Path(folder) / "data" / "upcard.sqlite3", "upcard.sqlite3.gz")
    about = {"about": f"What Upcard {__version__} answered about a simulated club."}
    about |= {"schema": "0006", "club": CLUB, "owner": OWNER, "token": TOKEN}
    about |= {"scorer": SCORER, "secret_key": SECRET_KEY, "unsubscribed": [stop_link]}
    text = json.dumps(about | {"next_hand": next_hand} | expected, ensure_ascii=False, indent=1)
    (HERE / "expected.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
