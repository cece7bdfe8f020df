"""Reads the JSON of one deal into plain values, without judging it."""

from dataclasses import dataclass

from league.readers.egn.codes import card_codes
from league.readers.egn.fields import BadRecord, Fields, expect, shown
from scoring import Layout
from scoring.facts import TRICKS

SEATS = Layout.FOUR_HANDED.seats

_BIDDING, _PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"


@dataclass(frozen=True, slots=True, kw_only=True)
class DealRecord:
    """One deal as the file writes it, with its cards still as codes."""

    dealer: int
    upcard: str
    dealt: list[list[str]]
    calls: list[str]
    discard: str
    tricks: list[list[str]]
    bidding: Fields
    play: Fields


def read_deal(value: object) -> DealRecord:
    """Read one entry of a file's `deals`, or raise `BadRecord`."""
    if isinstance(value, str):
        raise BadRecord(
            "This deal is condensed into one line of text. To expand it, convert the file to "
            ".egnb and back with the notation’s egn-convert tool."
        )
    deal = Fields.of(value, "The deal")
    state = deal.section("initialState")
    dealer = state.number("dealer", SEATS)
    bidding, play = _phases(deal)
    hands = state.get("playerCards" if "playerCards" in state else "player_cards", list, [])
    dealt = [card_codes(hand, "Each player’s hand") for hand in hands]
    if len(dealt) > len(SEATS) or any(len(hand) > TRICKS + 1 for hand in dealt):
        raise BadRecord("The cards dealt should be four hands of five.")
    tricks = [card_codes(trick, "Each trick") for trick in play.get("tricks", list, [])]
    while tricks and not tricks[-1]:
        tricks.pop()
    return DealRecord(
        dealer=dealer,
        upcard=state.get("upCard", str).strip(),
        dealt=dealt,
        calls=[expect(call, str, "Each call") for call in bidding.get("calls", list, [])],
        discard=bidding.get("discard", str, "").strip(),
        tricks=tricks,
        bidding=bidding,
        play=play,
    )


def _phases(deal: Fields) -> tuple[Fields, Fields]:
    """Return the bidding phase and the play phase, each empty if the deal lacks it."""
    phases: dict[str, Fields] = {}
    for value in deal.get("phases", list):
        phase = Fields.of(value, "Each phase")
        kind = phase.get("type", str)
        if kind not in (_BIDDING, _PLAY):
            raise BadRecord(f"A phase of the type {shown(kind)} is not supported.")
        if phases.setdefault(kind, phase) is not phase:
            raise BadRecord(f"There are two phases of the type {shown(kind)}.")
    return phases.get(_BIDDING, Fields({})), phases.get(_PLAY, Fields({}))
