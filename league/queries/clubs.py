"""What a club has to choose from."""

from league.models import Club
from scoring.presets import PRESETS, Preset


def rule_sets(club: Club) -> dict[str, Preset]:
    """The club's own saved rules by name, then the presets by key."""
    own = {
        saved.name: Preset(saved.name, f"Your rules, a game {saved.rules.game_length}", saved.rules)
        for saved in club.house_rules.all()
    }
    return own | {key: preset for key, preset in PRESETS.items() if key not in own}
