"""Running an event as its organiser would: set up from the pages, and scored through the API."""

from collections import Counter

from league.http.links import link
from league.models import Event
from tests.pages import Tab


def recipe(organiser, club, title):
    """The form that a recipe leads to."""
    listed = Tab(organiser, link("recipes", club)).page.find("a", string=title)
    tab = Tab(organiser, listed["href"])
    tab.address = listed["href"]
    return tab


def pairs(letters):
    return "\n".join(f"{letter}1 & {letter}2" for letter in letters)


def letters(game):
    """Each side, by its first player's first letter."""
    return [side[0]["name"][0] for side in game["sides"]]


def ok(response):
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


class Running:
    def __init__(self, api, organiser, event=None):
        self.api, self.organiser, self.event = api, organiser, event or Event.objects.latest("pk")
        self.path, self.hands = f"/api/v1/events/{self.event.pk}/", Counter()

    def page(self, name, *rest):
        return Tab(self.organiser, link(name, self.event, *rest))

    def draw(self, number):
        return ok(self.api.post(f"{self.path}rounds/", {"number": number}))["games"]

    def totals(self, game, score):
        revision = ok(self.api.get(f"/api/v1/games/{game['id']}/"))["revision"]
        ok(
            self.api.put(
                f"/api/v1/games/{game['id']}/result/", {"score": score, "revision": revision}
            )
        )

    def hand(self, game, seat=None, **facts):
        """`seat` is the maker's, clockwise."""
        self.hands[game["id"]] += 1
        if seat is not None:
            facts["maker"] = game["sides"][seat % 2][seat // 2]["id"]
        facts |= {"number": self.hands[game["id"]], "key": str(self.hands[game["id"]])}
        return ok(self.api.post(f"/api/v1/games/{game['id']}/hands/", facts))

    def play(self, rounds):
        """Each game goes 10–5 to the side that is earlier in the alphabet. Returns who met."""
        met = []
        for number in rounds:
            for game in self.draw(number):
                one, other = letters(game)
                self.totals(game, [10, 5] if one < other else [5, 10])
                met.append("".join(sorted(one + other)))
        return met

    def finish(self):
        ok(self.api.post(f"{self.path}finish/"))

    def table(self, *figures):
        rows = ok(self.api.get(f"{self.path}standings/"))["standings"]
        return [(row["name"], *(row[figure] for figure in figures)) for row in rows]

    def entrant(self, name):
        return next(e["id"] for e in ok(self.api.get(f"{self.path}entrants/")) if e["name"] == name)

    def prizes(self):
        """The answer, and each prize's winners and amount. The money must add up."""
        found = ok(self.api.get(f"{self.path}prizes/"))
        paid_out = sum(prize["amount"] * len(prize["winners"]) for prize in found["prizes"])
        assert found["takings"] == paid_out + found["kept"] + found["left_over"]
        assert found["takings"] == found["fees"] + found["fines"] + found["stakes"]
        return found, {p["title"]: (p["winners"], p["amount"]) for p in found["prizes"]}
