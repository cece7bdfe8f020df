"""Everything that a line of history can record."""

from enum import StrEnum
from typing import Self


class Topic(StrEnum):
    """Actions on one topic, with one subject, can undo each other."""

    SCORE = "score"
    DATE = "date"
    PLACE = "place"
    LATENESS = "lateness"
    LINE_UP = "line-up"
    PRESENCE = "presence"
    DETAILS = "details"
    SEATING = "seating"
    CLOCK = "clock"
    FINISH = "finish"
    FIXTURES = "fixtures"
    PLAY_OFF = "play-off"
    PRIZES = "prizes"
    LINK = "link"
    SEEDS = "seeds"
    PAYMENT = "payment"
    AUTOPILOT = "autopilot"


class Action(StrEnum):
    """The stored word, the sentence shown for it, and its topic. One with none only ever adds.

    A sentence is filled from the line's data. The formats named after a colon are in
    `history_sentences.py`.
    """

    sentence: str
    topic: Topic | None

    def __new__(cls, value: str, sentence: str = "", topic: Topic | None = None) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.sentence, member.topic = value, sentence, topic
        return member

    # A line from before history was data. It has only its own words.
    PROSE = "prose", ""
    UNDONE = "undone", "{line:undone}"

    # Games
    HAND = "hand", "Hand {number}: {after:hand}", Topic.SCORE
    HAND_UNDONE = "hand-undone", "Hand {number} was undone: “{before:hand}”", Topic.SCORE
    HAND_REMOVED = "hand-removed", "Hand {number} was removed: “{before:hand}”", Topic.SCORE
    HAND_CORRECTED = (
        "hand-corrected",
        "Hand {number} was “{before:hand}”, and is now “{after:hand}”",
        Topic.SCORE,
    )
    HANDS_ENTERED = (
        "hands-entered",
        "{count:hands} entered from the card: {after:score}",
        Topic.SCORE,
    )
    HANDS_CHANGED = (
        "hands-changed",
        "The hands from {number} on were changed: {before:score} became {after:score}",
        Topic.SCORE,
    )
    RECORDING = "recording", "{count:hands} were taken from a recording", Topic.SCORE
    PENALTY = "penalty", "{after:hand}", Topic.SCORE
    GAME_RESULT = "game-result", "{after:result}{before:was}", Topic.SCORE
    DEALER = "dealer", "{after} dealt first"
    DISPUTED = "disputed", "Disputed: {cause}", Topic.SCORE
    DISPUTE_SETTLED = "dispute-settled", "Dispute settled: the phone’s hands {ruling}", Topic.SCORE
    STRAY_HANDS = "stray-hands", "{table} sent hands for a game that was taken back: {hands:strays}"
    STRAY_SCORE = "stray-score", "{table} sent {score:score} for a game that was taken back"
    TABLE_SAID = "table-said", "The table {did} {score:score}"
    SCORE_RULED = "score-ruled", "The table’s score of {score:score} {ruling}", Topic.SCORE
    OWN_CARD = "own-card", "{who}’s card: {after:card}{before:card was}", Topic.SCORE
    OWN_CARD_REMOVED = "own-card-removed", "{who}’s card was removed: {before:card}", Topic.SCORE

    # Rulings on the table
    POINTS = "points", "{who}: {after:points}"
    POINTS_CANCELLED = "points-cancelled", "Cancelled: {who}: {before:+}"
    PLAY_OFF = "play-off", "{winner} beat {loser} in a play-off", Topic.PLAY_OFF
    PLAY_OFF_CANCELLED = (
        "play-off-cancelled",
        "Cancelled: {winner} beat {loser} in a play-off",
        Topic.PLAY_OFF,
    )
    PRIZES = "prizes", "Prizes and fees were saved: {paid} have paid", Topic.PRIZES
    CATEGORY = "category", "{who} was put in “{category}”", Topic.PRIZES
    NAMED_PRIZES = "named-prizes", "The named prizes were saved", Topic.PRIZES
    CUPS = "cups", "The tables’ cups held {after}", Topic.PAYMENT
    HANDED_OVER = "handed-over", "{who} was handed {amount}", Topic.PAYMENT
    COLLECTED = "collected", "{amount} was collected from {who}", Topic.PAYMENT
    MARKS = "marks", "{who}’s fines and stakes were counted by hand", Topic.DETAILS

    # The door
    SIGNED_UP = "signed-up", "{who} signed up"
    SIGN_UP_CHANGED = "sign-up-changed", "The sign-up of {who} was changed", Topic.DETAILS
    SIGN_UP_CANCELLED = "sign-up-cancelled", "{who} is off the list", Topic.PRESENCE
    SIGN_UP_RESTORED = "sign-up-restored", "{who} is back on the list", Topic.PRESENCE
    MOVED_UP = "moved-up", "{who} moved up from the waiting list"
    PARTNERED = "partnered", "{who} will play together", Topic.DETAILS
    CHECKED_IN = "checked-in", "{who} checked in", Topic.PRESENCE
    CHECKED_OUT = "checked-out", "{who} is not here after all", Topic.PRESENCE
    PAID = "paid", "{who} {after:payment}", Topic.PAYMENT
    DOOR_LINK = "door-link", "The door was given a new check-in code", Topic.LINK

    # The room
    AUTOPILOT = "autopilot", "Autopilot was {done}", Topic.AUTOPILOT
    ARRIVED = "arrived", "Arrived: {who:list}"
    PARTNERS_DRAWN = "partners-drawn", "Partners were drawn: {who:list}"
    LEFT = "left", "{who} left", Topic.PRESENCE
    RETURNED = "returned", "{who} came back", Topic.PRESENCE
    TOOK_OVER = "took-over", "{after} took over from {before}"
    PLACE_CHANGED = "place-changed", "{who}’s place in the draw was changed", Topic.DETAILS
    CARD_GIVEN = "card-given", "{who} was given card {after}", Topic.DETAILS
    STANDS_IN = "stands-in", "{who} plays in place of {regular}", Topic.DETAILS
    PAIR_CHANGED = "pair-changed", "{before} are now {after}", Topic.DETAILS
    DRAWN = "drawn", "Round {number} was drawn", Topic.SEATING
    PREVIEWED = "previewed", "Round {number} was previewed"
    DRAWN_AGAIN = "drawn-again", "The preview of round {number} was drawn again", Topic.SEATING
    TAKEN_BACK = "taken-back", "Round {number} was taken back", Topic.SEATING
    SWAPPED = "swapped", "Round {number}: {who:list} changed places", Topic.SEATING
    SEATED_LATE = "seated-late", "Round {number}: {who:list} were seated late"
    ROUND_DATED = "round-dated", "{name}, round {number}, is on {after:day}", Topic.DATE
    CLOCK = "clock", "The clock for round {number} was {done}", Topic.CLOCK
    TABLES_ADDED = "tables-added", "Codes were made for {count:tables}"
    TABLE_LINK = "table-link", "{table} was given a new scoring link", Topic.LINK
    RESEEDED = "reseeded", "The seeds follow corrected standings: {after:list}", Topic.SEEDS
    SEEDS_KEPT = "seeds-kept", "The seeds stay as they are, whatever the standings say", Topic.SEEDS

    # Events, seasons and clubs
    SET_UP = "set-up", "{name} was set up"
    SETTINGS = "settings", "Settings changed: {after:settings}", Topic.DETAILS
    FINISHED = "finished", "{name} finished", Topic.FINISH
    REOPENED = "reopened", "{name} was reopened", Topic.FINISH
    DELETED = "deleted", "{name} was deleted"
    NIGHTS_SAVED = "nights-saved", "The season {name} was saved", Topic.DETAILS
    REPEATS = "repeats", "It repeats: {after:schedule}", Topic.DETAILS
    REPEATS_STOPPED = "repeats-stopped", "It stopped repeating", Topic.DETAILS
    RULES_SAVED = "rules-saved", "The rules “{name}” were saved", Topic.DETAILS
    RULES_REMOVED = "rules-removed", "The rules “{name}” were removed", Topic.DETAILS
    COLOUR = "colour", "The club’s colour is now {after}", Topic.DETAILS
    COLOUR_REMOVED = "colour-removed", "The club’s colour, {before}, was removed", Topic.DETAILS
    CREST = "crest", "The club was given a new crest", Topic.DETAILS
    CREST_REMOVED = "crest-removed", "The club’s crest was removed", Topic.DETAILS
    KEPT = "kept", "{name} was started with no account, and is now kept here"
    RESTORED = "restored", "The club was restored from an archive"

    # Leagues
    FIXTURES_DRAWN = "fixtures-drawn", "A draft of the fixtures was drawn", Topic.FIXTURES
    FIXTURES_RELEASED = "fixtures-released", "The fixtures were released", Topic.FIXTURES
    FIXTURES_TAKEN_BACK = "fixtures-taken-back", "The fixtures were taken back", Topic.FIXTURES
    TEAMS_ENTERED = "teams-entered", "Entered: {who:list}"
    TEAM_RENAMED = "team-renamed", "{before[name]} is now {after[name]}", Topic.DETAILS
    TEAM_CHANGED = "team-changed", "{who}’s details changed", Topic.DETAILS
    TEAM_WITHDREW = "team-withdrew", "{who} withdrew", Topic.PRESENCE
    TEAM_BACK = "team-back", "{who} is back in", Topic.PRESENCE
    TEAM_REPLACED = "team-replaced", "{after} took over the fixtures that {before} had left"
    TEAM_LINK = "team-link", "{who} was given a new captain’s link", Topic.LINK
    TRANSFERRED = "transferred", "{who} plays for {after} from {on:day}", Topic.PRESENCE
    VENUE = "venue", "{after[name]} has room for {after[capacity]} at once", Topic.DETAILS
    MATCHES_ADDED = "matches-added", "Matches were added with their results"
    MATCHES_CORRECTED = "matches-corrected", "The list of matches was corrected"
    MATCH_RESULT = "match-result", "{sides:match}: {after:result}{before:was}", Topic.SCORE
    PHOTO = "photo", "{sides:match}: {who} sent a photo of the card"
    PHOTO_REMOVED = "photo-removed", "{sides:match}: the photo from {who} was removed"
    MATCH_MOVED = "match-moved", "{sides:match}: {after:moved}", Topic.DATE
    MATCH_PLACED = "match-placed", "{sides:match}: {after:pub}", Topic.PLACE
    LATE_CARD = "late-card", "{sides:match}: the card {after:late}", Topic.LATENESS
    SIGNED = "signed", "Signed on the night for {team}: {who:list}"
    LINE_UP = "line-up", "{sides:match}, line-up: {after:line-up}", Topic.LINE_UP
    LINE_UP_NOTED = "line-up-noted", "{sides:match}: the line-up was noted", Topic.LINE_UP
    CARD_SENT = "card-sent", "{sides:match}: a card for {after[score]:score}", Topic.SCORE
    CARD_CONFIRMED = "card-confirmed", "{sides:match}: {after[score]:score} confirmed", Topic.SCORE
    MATCH_DISPUTED = "match-disputed", "{sides:match}: disputed", Topic.SCORE

    # Players
    RENAMED = "renamed", "{before} is now called {after}", Topic.DETAILS
    MERGED = "merged", "{before} was merged into {after}", Topic.DETAILS
    ANONYMISED = "anonymised", "A player is now {after}", Topic.DETAILS

    # The cash book
    MONEY_IN = "money-in", "{amount} came in: {purpose}"
    MONEY_OUT = "money-out", "{amount} was paid out: {purpose}"
    DUES_PAID = "dues-paid", "{who} paid {amount} in dues", Topic.PAYMENT
    CHARGED = "charged", "{who} was charged {amount}: {purpose}"
    CHARGE_CANCELLED = "charge-cancelled", "{who} was let off {amount}: {purpose}"

    # Files
    IMPORTED = "imported", "{name} was imported"
    GAMES_IMPORTED = "games-imported", "Imported from a file"
    IMPORT_COMPLETE = "import-complete", "The import is complete, with {count:doubts}"
    IMPORT_DOUBT = "import-doubt", "The file was doubtful. {doubt}"
    IMPORT_UNDONE = "import-undone", "The import of {name} was undone"
    IMPORT_CLEARED = "import-cleared", "A broken import of {name} was removed"

    # Who may help
    ROLE = "role", "{who} is now {after:role}", Topic.PRESENCE
    INVITED = "invited", "{who} was invited, as {after:role}"
    PASSWORD_LINK = "password-link", "A link was made to reset {who}’s password"
    TOKEN_MADE = "token-made", "The API token “{name}” was made"
    REVOKED = "revoked", "{name} was revoked"

    @classmethod
    def on(cls, topic: Topic) -> list["Action"]:
        return [action for action in cls if action.topic is topic]
