"""The kinds of event that an organiser starts from, in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from league.pairing.formats import DOUBLE_KNOCKOUT, KINDS, PAIRS_MOVE_UP, ROTATION, TEAMS
from league.pairing.formats.movements import MOVEMENT
from league.pairing.formats.pods import PODS
from league.pairing.formats.undrawn import OWN_CARDS
from league.pairing.options import DrawOptions, Partners, TableSize
from league.play.events.services.events import DEFAULT_RULES, SUGGESTED_ROUNDS
from scoring.standings import Credits

_PARTNERS_CHANGE = tuple(
    key for key, kind in KINDS.items() if not (kind.fixed_sides or kind.has_own_form)
)
_PAIRS_STAY = tuple(
    key
    for key, kind in KINDS.items()
    if kind.entrant == "pair" and kind.draw and not kind.of_a_season
)


@dataclass(frozen=True, slots=True)
class Recipe:
    """A kind of event to start from. `route` names its form, and the rest are that form's defaults.

    The first of its `formats` is chosen to begin with. `rules` are for a recipe that needs them,
    and `usual_rules` give way to the club's own.
    """

    title: str
    summary: str
    route: str
    noun: str = "club night"
    formats: tuple[str, ...] = _PARTNERS_CHANGE
    asks_format: bool = False
    rounds: int | None = SUGGESTED_ROUNDS
    rules: str = ""
    usual_rules: str = DEFAULT_RULES
    options: DrawOptions = field(default_factory=DrawOptions)
    credits: Credits | None = None
    rank_by: tuple[str, ...] = ()


def _first(format: str, formats: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([format, *formats]))


CLUB_NIGHT = Recipe(
    "Club night, changing partners",
    "A new partner every round, and each player’s own total.",
    "new-event",
    formats=_first(ROTATION.key, _PARTNERS_CHANGE),
)
_PAIRS = Recipe(
    "Pairs tournament",
    "A round robin, a Swiss or a knockout, in a day.",
    "new-tournament",
    noun="pairs tournament",
    formats=_PAIRS_STAY,
    asks_format=True,
    rounds=None,
    usual_rules="north-american",
)

# The first recipe with a route is the one that the route gives when none is named.
RECIPES: Mapping[str, Recipe] = {
    "club-night": CLUB_NIGHT,
    "movement": Recipe(
        "Club night, with your own movement",
        "You say where each winner and each loser goes, and see it drawn.",
        "new-movement-night",
        formats=(MOVEMENT.key,),
    ),
    "pods": Recipe(
        "Club night, in pods of four",
        "Four stay at a table until each has partnered each, and are then drawn again.",
        "new-pods-night",
        formats=(PODS.key,),
    ),
    "own-cards": Recipe(
        "Club night, with your own seating",
        "Players keep their own cards, and you type them in at the end.",
        "new-event",
        formats=_first(OWN_CARDS.key, _PARTNERS_CHANGE),
    ),
    "pairs": _PAIRS,
    "total-points": replace(
        _PAIRS,
        title="Pairs, on total points",
        summary="Fixed pairs meet new opponents for a set number of rounds. Every point counts.",
        asks_format=False,
        rounds=SUGGESTED_ROUNDS,
        rules=DEFAULT_RULES,
        credits=Credits(),
        rank_by=("points", "wins"),
    ),
    "blind-draw": replace(
        _PAIRS,
        title="Blind draw",
        summary="People enter singly, and partners are drawn by lot for the whole tournament.",
        formats=_first(DOUBLE_KNOCKOUT.key, _PAIRS_STAY),
        options=DrawOptions(partners=Partners.DRAWN),
    ),
    "threes": replace(
        _PAIRS,
        title="Six-handed tournament",
        summary="Fixed sides of three, with six to a table.",
        noun="six-handed tournament",
        options=DrawOptions(tables=TableSize.SIX),
    ),
    "bid": replace(
        _PAIRS,
        title="Bid euchre night",
        summary="Fixed pairs bid for tricks, and the winners move up a table.",
        formats=_first(PAIRS_MOVE_UP.key, _PAIRS_STAY),
        asks_format=False,
        rounds=SUGGESTED_ROUNDS,
        rules="bid-euchre",
    ),
    "teams": Recipe(
        "Teams, in a day",
        "Teams of four, or more, play each other.",
        "new-teams-day",
        noun="team tournament",
        formats=(TEAMS.key,),
        rounds=None,
        usual_rules="north-american",
    ),
    "pairs-league": Recipe(
        "Weekly pairs league",
        "The same pairs each week, several games a night, a league table and play-offs.",
        "new-pairs-league",
    ),
    "office-league": Recipe(
        "Office league",
        "Every pair plays every other, on dates that they arrange for themselves.",
        "new-office-league",
    ),
    "pub-league": Recipe(
        "Pub league", "Teams in divisions, home and away, with match cards and cups.", "new-season"
    ),
    "nights": Recipe(
        "Season of club nights", "Standings for players, over many nights.", "new-season-of-nights"
    ),
}


def recipe_for(route: str, key: str = "") -> Recipe:
    """Return the named recipe if it has this route, and otherwise the route's first."""
    on_route = {key: recipe for key, recipe in RECIPES.items() if recipe.route == route}
    return on_route.get(key) or next(iter(on_route.values()))
