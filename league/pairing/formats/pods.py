"""Pods of four, who stay together for several games."""

from league.pairing import pods
from league.pairing.formats.kind import Kind, Room
from league.pairing.formats.rotation import ROTATION
from league.pairing.options import RUNNING, DrawOptions
from league.pairing.seating import Seating
from scoring.wording import counted


def _draw(room: Room) -> list[Seating]:
    return pods.plan(
        room.present,
        room.rounds_left,
        seed=room.seed,
        partner_games=room.options.partner_games,
        played=room.played,
        sit_out_first=room.sit_out_first,
        stationary=room.stationary,
        progress=room.progress,
    )


def _rounds_needed(room: Room) -> int | None:
    return None if room.played else pods.PARTNERS * room.options.partner_games


def _seating_rules(options: DrawOptions) -> list[str]:
    games = options.partner_games
    return [
        f"Four stay at a table for {pods.PARTNERS * games} games, and each partners each of the "
        f"others for {counted(games, 'game')}.",
        "Then the tables are drawn again, so that as many as possible meet new people.",
        "Anyone left over sits out until the next draw, or until a chair comes free.",
    ]


PODS = Kind(
    key="pods",
    label="Pods of four",
    draw=_draw,
    rounds_needed=_rounds_needed,
    late_tables=ROTATION.late_tables,
    seating_rules=_seating_rules,
    fairness=lambda rounds, options: pods.fairness_sentence(rounds, options.partner_games),
    has_own_form=True,
    options=("partner_games", *RUNNING),
)
