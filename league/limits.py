"""The most that Upcard takes. Past these, a request is refused at once."""

MAX_ENTRANTS = 1024
MAX_ROUNDS = 70
MAX_HANDS_IN_A_GAME = 400
MAX_SCORE = 999
MAX_NOTE_LENGTH = 300
MAX_BODY_BYTES = 1_000_000
