"""The named sets of rules that a club or a league starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from scoring.errors import InvalidSettings
from scoring.league_rules import LeagueRules
from scoring.rules import AllPass, Game, LevelGame, LoneLead, Rules

NORTH_AMERICAN = Rules()
CANADIAN = NORTH_AMERICAN.but(order_partner_alone=True)
PROGRESSIVE = NORTH_AMERICAN.but(target=None, hands=8)
BRITISH = Rules(
    target=11,
    benny=True,
    all_pass=AllPass.NEXT_DEALS,
    defend_alone=True,
    partner_alone=True,
    lone_lead=LoneLead.LONERS_LEFT,
)
ST_AUSTELL = BRITISH.but(target=21, dealer_bids_first=True)
BID_EUCHRE = Rules(
    game=Game.BID, target=None, hands=8, level_game=LevelGame.EXTRA_HAND, lone_renege=2
)
DOUBLE_DECK = BID_EUCHRE.but(
    target=54, floor=54, hands=None, tricks=12, call_two=None, call_one=24, moon=48
)


@dataclass(frozen=True, slots=True)
class Preset:
    label: str
    summary: str
    rules: Rules


PRESETS: Mapping[str, Preset] = MappingProxyType(
    {
        "progressive": Preset("Progressive", "8 hands a game, stick the dealer", PROGRESSIVE),
        "north-american": Preset("North American", "First to 10, stick the dealer", NORTH_AMERICAN),
        "canadian": Preset("Canadian", "First to 10, order up your partner alone", CANADIAN),
        "british": Preset("British", "First to 11, with the Benny", BRITISH),
        "st-austell": Preset("St Austell", "First to 21, the dealer bids first", ST_AUSTELL),
        "bid-euchre": Preset("Bid euchre", "32 cards, 8 hands a game", BID_EUCHRE),
        "double-deck": Preset("Double deck", "Bid euchre with 48 cards, to 54", DOUBLE_DECK),
    }
)


@dataclass(frozen=True, slots=True)
class League:
    """One choice that sets up a league: its games, its matches and the order of its table."""

    label: str
    summary: str
    rules: Rules
    match_rules: LeagueRules
    rank_by: tuple[str, ...]


LEAGUES: Mapping[str, League] = MappingProxyType(
    {
        "st-austell": League(
            "St Austell",
            "Three pairs a team, nine games to 21, 2 points for a win",
            ST_AUSTELL,
            LeagueRules(),
            rank_by=("points", "games"),
        ),
    }
)


def preset(name: str, *, hands: int | None = None) -> Rules:
    """Return the rules called `name`. With `hands`, a game is that many hands and has no target."""
    if name not in PRESETS:
        raise InvalidSettings(
            f"There are no rules called “{name}”. Choose from {', '.join(PRESETS)}.", "rules"
        )
    rules = PRESETS[name].rules
    return rules if hands is None else rules.but(target=None, floor=None, hands=hands)
