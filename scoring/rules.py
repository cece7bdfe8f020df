"""House rules, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.errors import InvalidSettings
from scoring.settings import Choice, Settings, setting

MAX_TARGET = 121
MAX_HANDS = 48
MAX_TRICKS = 16
MAX_STAKE = 99
_NO_SUCH = "What it wins or loses. Leave empty for no such bid."


class Game(Choice):
    FIVE_TRICK = "five-trick", "Euchre, with five tricks"
    BID = "bid", "Bid euchre"


class AllPass(Choice):
    STICK_THE_DEALER = "stick-the-dealer", "Stick the dealer: the dealer must name trumps"
    NEXT_DEALS = "next-deals", "Thrown in, and the next player deals"
    SAME_DEALS = "same-deals", "Thrown in, and the same player deals again"


class Misdeal(Choice):
    SAME_DEALS = "same-deals", "The same player deals again"
    NEXT_DEALS = "next-deals", "The deal passes on"


class WeakHand(Choice):
    PLAY = "play", "Not recognised: the hand is played"
    REDEAL = "redeal", "The player may ask for a redeal"
    SWAP = "swap", "The player may swap three cards with the kitty"


class LevelGame(Choice):
    DRAW = "draw", "It stands as a draw"
    EXTRA_HAND = "extra-hand", "One more hand decides it"
    DECIDING_HAND = "deciding-hand", "One more hand names the winner, and scores nothing"
    FIRST_THERE = "first-there", "The side that reached the score first wins"


class LoneLead(Choice):
    DEALERS_LEFT = "dealers-left", "The player on the dealer’s left"
    LONERS_LEFT = "loners-left", "The player on the lone player’s left"


@dataclass(frozen=True, kw_only=True)
class Rules(Settings):
    """How a hand is played and scored, and how a game ends. The defaults are North American."""

    game: Game = setting(Game.FIVE_TRICK, "The game")

    target: int | None = setting(
        10, "Points to win a game", hint="Or leave empty.", least=1, most=MAX_TARGET
    )
    hands: int | None = setting(
        None, "Hands in a game", hint="Or leave empty.", least=1, most=MAX_HANDS
    )
    cap: int | None = setting(
        None,
        "Most points that count in a game",
        hint="Leave empty to count them all.",
        least=1,
        most=2 * MAX_TARGET,
    )
    floor: int | None = setting(
        None,
        "Points below zero that lose a game",
        hint="54 ends it at −54. Or leave empty.",
        least=1,
        most=MAX_TARGET,
    )
    level_game: LevelGame = setting(LevelGame.DRAW, "When a game ends level")
    scoreless_hands_count: bool = setting(
        False, "Thrown-in hands, misdeals and redeals count toward the number of hands"
    )

    made: int = setting(1, "Three or four tricks", least=1, most=20)
    march: int = setting(2, "A march (all five tricks)", least=1, most=20)
    lone_march: int = setting(4, "A march by a lone player", least=1, most=20)
    euchre: int = setting(2, "A euchre", least=1, most=20)
    lone_euchred: int = setting(2, "A euchre of a lone player", least=1, most=20)
    lone_defence: int = setting(4, "A euchre by a lone defender", least=1, most=20)
    euchre_deducts: bool = setting(False, "A euchre’s points are taken from the makers instead")
    tricks: int = setting(
        8, "Tricks in a hand", hint="A quarter of the pack.", least=5, most=MAX_TRICKS
    )
    lowest_bid: int = setting(3, "Lowest bid", least=1, most=MAX_TRICKS)
    lowest_no_trump: int | None = setting(
        None,
        "Lowest bid in no trumps",
        hint="Leave empty if it is the same.",
        least=1,
        most=MAX_TRICKS,
    )
    call_two: int | None = setting(
        12, "Alone, calling for two cards", hint=_NO_SUCH, least=1, most=MAX_STAKE
    )
    call_one: int | None = setting(
        18, "Alone, calling for one card", hint=_NO_SUCH, least=1, most=MAX_STAKE
    )
    moon: int | None = setting(
        24, "The moon: alone, with no card", hint=_NO_SUCH, least=1, most=MAX_STAKE
    )
    lone_bonus: int = setting(0, "Bonus for the lone player only, on a lone march", most=20)
    six_handed_lone_march: int = setting(5, "A lone march, six-handed", least=1, most=20)
    three_handed_march: int = setting(3, "A march, three-handed", least=1, most=20)

    renege: int = setting(2, "A renege", least=1, most=20)
    lone_renege: int = setting(4, "A renege against a lone player", least=1, most=20)
    lone_offender_pays_more: bool = setting(False, "A renege by a lone player costs that much too")
    renege_deducts: bool = setting(False, "A renege’s points are taken from the offenders instead")
    renege_cost: int = setting(
        0,
        "Points that the offenders lose as well",
        hint="For a renege that both gives and takes points.",
        most=20,
    )

    all_pass: AllPass = setting(AllPass.STICK_THE_DEALER, "When everyone passes twice")
    misdeal: Misdeal = setting(Misdeal.SAME_DEALS, "After a misdeal")
    farmers_hand: WeakHand = setting(WeakHand.PLAY, "Farmer’s hand (only nines and tens)")
    ace_no_face: WeakHand = setting(WeakHand.PLAY, "Ace, no face (one ace, with nines and tens)")

    benny: bool = setting(False, "The pack has a Benny, the highest trump")
    sevens_and_eights: bool = setting(False, "The pack has sevens and eights")
    dealer_bids_first: bool = setting(False, "The dealer bids first")
    defend_alone: bool = setting(False, "A defender may go alone")
    partner_alone: bool = setting(False, "The caller’s partner may go alone")
    alone_after_passing: bool = setting(True, "A player who has passed may still go alone")
    order_partner_alone: bool = setting(False, "A dealer’s partner who orders up must go alone")
    lone_lead: LoneLead = setting(LoneLead.DEALERS_LEFT, "Who leads against a lone player")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target is None and self.hands is None:
            raise InvalidSettings("A game needs points to win or a number of hands.", "target")
        if self.cap is not None and self.target is not None and self.cap < self.target:
            raise InvalidSettings(
                f"With a cap of {self.cap}, nobody could reach {self.target}.", "cap"
            )
        if self.renege_cost and self.renege_deducts:
            raise InvalidSettings(
                "A renege’s points can be taken from the offenders instead, or as well, "
                "but not both.",
                "renege_cost",
            )
        for name in ("lowest_bid", "lowest_no_trump"):
            if (lowest := getattr(self, name) or 0) > self.tricks:
                raise InvalidSettings(
                    f"With {self.tricks} tricks, nobody could bid {lowest}.", name
                )

    @property
    def allows_redeal(self) -> bool:
        return WeakHand.REDEAL in (self.farmers_hand, self.ace_no_face)

    @property
    def has_deciding_hand(self) -> bool:
        """Whether a level game has a winner that its score does not show."""
        return self.level_game is LevelGame.DECIDING_HAND

    @property
    def game_length(self) -> str:
        """How a game ends, in words that can follow "a game"."""
        hands = f"{self.hands} hand{'' if self.hands == 1 else 's'}"
        if self.target is None:
            return f"of {hands}" + (f", or down to −{self.floor}" if self.floor else "")
        floor = f" or −{self.floor}" if self.floor else ""
        return f"to {self.target}{floor}" + (f", or {hands} at most" if self.hands else "")

    def ends_on(self, score: Sequence[int]) -> bool:
        """Whether a side has reached the target, or fallen to the floor."""
        reached = self.target is not None and max(score) >= self.target
        return reached or (self.floor is not None and min(score) <= -self.floor)
