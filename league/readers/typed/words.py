"""The words of a newspaper column: which can be part of a team's name, and which cannot."""

import re

from league.readers.cells import DASH

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DAY_NAME = rf"(?:{WEEKDAY}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_COUNT = (
    r"(?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty)"
)
_RANK = rf"""(?:{_COUNT}|\d[a-z]|[a-z]|['‘"“(][a-z]['’"”)]|[ivx]{{2,4}})(?!\w)"""

DATE = (
    rf"(?<![\w/.-])(?:{_DAY_NAME}[.,]? )?(?:the )?"
    rf"(?:(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})(?:,? \d{{4}}| \d\d(?=:(?!\d\d)))?"
    rf"|\d\d?-{_MONTH}(?:-\d{{2,4}})?|\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}(?:T[\d:]{{5,8}}Z?)?"
    r"|(?!1/2\b)\d\d?/\d\d?)(?!\w)"
)
DIVISION = (
    rf"\b(?:(?:division|div\.?|section|group|pool) {_RANK}|div\.?\d"
    r"|(?!(?:in|the|for|of|from|this|each|results?) )\w+ (?:division|section)\b"
    rf"(?! ?\d| {_RANK}))"
)
WEEK = (
    r"\b(?:(?:game ?)?week|wk\.?|gw|md|round|match(?: ?day)?|table|night)"
    rf" ?(?:no\.? ?|#)?{_COUNT}(?:(?:/| of )\d\d?)?\b"
)
TIME = r"\b\d\d?(?:(?:[.:]\d\d)? ?[ap]m|[.:]?\d\d ?hrs|[.:h](?:00|15|30|45)(?![.:]\d))\b"
HEADING = re.compile(f"{DATE}|{DIVISION}|{WEEK}|{TIME}", re.IGNORECASE)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(" "))


_JOINERS = _words("and of the o' o n 'n' de la le du upon y")
# These join the words of “Hole in the Wall”, but as often join a name to a remark.
_LOOSE_JOINERS = _words("in on at to for with by")
_OF_A_PUB = _words(
    "inn arms club head lion hotel tavern house bar legion social oak horse hart post lodge"
)
_OF_A_SENTENCE = _words(
    "is are was were be been has have had will would it its they their them we he she his her this "
    "that these who which as but or if so then than when while after before from into over against "
    "behind per each only just now still also not an next last beat beats won win wins lost lose "
    "drew draw took take takes got made went go goes lead leads led stay move remain sit need "
    "pts points point games game legs week weeks night score scores results teams players"
)
# What a report puts before a name, and no team calls itself.
EPITHET = (
    r"(?:(?:league|joint|new|early|table|reigning|defending|former) )?"
    r"(?:leaders|champions|champs|(?:cup[ -])?holders|runners-up|pace-?setters)"
    r"|hosts|visitors|newcomers|new ?boys|rivals|neighbou?rs|strugglers|favou?rites|visiting"
    r"|unbeaten|undefeated|winless|struggling|lowly|promoted|relegated|depleted|resurgent"
    r"|(?:bottom|basement|top|home|away) (?:club|side|team)|in-form|mid-table|short-?handed"
    r"|\w+-(?:placed?|topping|toppers|flying|chasing|promoted|threatened|bottom|strength)"
)
# What is said of a result, before it or after.
_STATUS = (
    "(?:un)?confirmed|(?:un)?official|provisional|amended|corrected|revised|verified|received"
    "|finished|completed|ended|tbc|fyi"
)
# What leads into a result with no colon: its stage, or a word from whoever sent it in.
_LEAD_IN = (
    r"(?:semi|quarter)[ -]?finals?|(?:first|second|third|preliminary) (?:round|leg)|play-?offs?"
    r"|(?:knock-?out|k\.?o\.?|league) cup|replay|re-?arranged|correction|update|latest"
    r"|congratulations(?: to)?|congrats|well done|sadly|(?:un)?fortunately|surprisingly"
    r"|nevertheless|nonetheless|firstly|lastly|earlier|later|top of the table"
    rf"|thank(?:s| you)(?: to)?|{_STATUS}|(?:season )?20\d\d[-–/]\d\d(?:\d\d)?|season 20\d\d"
    r"|(?:board|fixture|leg|tie|heat) \d\d?"
    r"|(?-i:[DGMRW]\d\d?|[QS]F\d?|F\.T\.|[a-z]\.|(?:No\. ?|#)\d\d?)"
)
_BEFORE_A_NAME = re.compile(rf"(?:(?:{EPITHET}|{_LEAD_IN}) )+(?=\S\S)", re.IGNORECASE)
_AFTER_A_NAME = re.compile(
    r"(?<!High)(?<!Top) (?:(?:final )?(?:result|score)|a\.?e\.?t|\d+ ?(?:pts?|points?)|\+\d+"
    rf"|{_STATUS}|at home|view card|scorecard|#[a-z]+)$",
    re.IGNORECASE,
)
# A name starts and ends with a letter or a figure, or with what encloses one.
_NAME_PROPER = re.compile(r"""['‘"“(\[#]?[^\W_](?:.*[^\W_])?(?:\.?['’"”)\]!?+]*)""")
_NEVER_LAST = re.compile(
    r"(?i:\b(?:week|wk|pts)|(?:^|, )(?:division|div|played|won|lost|drawn))$"
    r"|(?i:(?<!\bto) (?:wins?|won|lose|lost|drew|by))$"
)
# What shows that a would-be name has swallowed more: a comma between cells, a “v”, or a score.
_NOT_IN_A_NAME = re.compile(
    rf",\S|(?:^| )(?:vs?\.?|@) |^V[Ss]?\.? |(?<!\d)\d ?{DASH} ?\d(?!\d)|: |\d[,.] |[£$€]\d"
)
_MOST_WORDS = 8
# These may be a name's own, but as likely are not.
_MAY_LEAD = (
    "cup|league|final|friendly|premier|plate|shield|at|in|on|next|away|beat|def|lost to"
    "|euchre|prem|agg(?:regate)?|singles|pairs|doubles|teams?|winners|played|from|re|nb|ps|ht"
    "|hi|hello|ok|sorry|and|also|so|today|tonight|yesterday"
    "|plucky|gallant|luckless|january|february|september|october|november|december"
    r"|oct|nov|dec|jan|feb|\S*\d\S*(?! \w+s\b)|(?!(?:st|mt|mrs?|dr)\.)\w+\."
)
_MAY_FOLLOW = (
    "final|friendly|again|report|away|today|tonight|yesterday"
    "|cup|league|draw|late|forfeit|conceded|bonus|view|details|more|edit|thanks|cheers|regards"
)
_PUB_WORD = "|".join(sorted(_OF_A_PUB | _JOINERS))
_LOOSELY_JOINED = re.compile(
    rf"(?<!Inn)(?<!Hole)(?<!Bird)(?<!Hand) (?:{'|'.join(sorted(_LOOSE_JOINERS))}) "
    rf"|, | {DASH} |[!?] |[a-z]{{4}}\. "
    r"| (?i:league \w\w|(?:played|postponed|rearranged|walkover)\b)"
    rf"|(?:^[A-Z]{{5,}}| EUCHRE) (?!(?i:{_PUB_WORD})\b)[A-Z][a-z]|^1 | 0$"
    rf"|(?i:^(?:{WEEKDAY}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|{_MAY_LEAD}) (?!(?:{_PUB_WORD})\b))"
    rf"|(?i: (?:{WEEKDAY}|{_MAY_FOLLOW})$)"
)


def bare_name(text: str) -> tuple[str, list[str]]:
    """A name without the symbols around it, and the words beside it that cannot be its own."""
    name, beside = found[0].rstrip(".") if (found := _NAME_PROPER.search(text)) else "", []
    before = _BEFORE_A_NAME.match(name)
    if before and not is_of_any_pub(name[before.end() :].split()[0]):  # Champions Bar
        name, beside = name[before.end() :], [before[0].strip()]
    if after := _AFTER_A_NAME.search(name):
        name, beside = name[: after.start()], [*beside, after[0].strip()]
    return name, beside


def is_of_any_pub(word: str) -> bool:
    return word.lower() in _OF_A_PUB or word.lower() in _JOINERS


def is_name(text: str) -> bool:
    words = text.split()
    if len(words) > _MOST_WORDS or sum(map(str.isdecimal, words)) > 1:
        return False
    if not any(map(str.isalpha, text)) or _NOT_IN_A_NAME.search(text) or _NEVER_LAST.search(text):
        return False
    if {words[0], words[-1]} & (_LOOSE_JOINERS | {"and", "of"}) or words[-1] == "the":
        return False
    return not is_sentence(text)


def is_sentence(text: str) -> bool:
    """Whether its small letters are those of prose, and not of a name typed carelessly."""
    words = [word.strip(",.!?:") for word in text.replace("’", "'").split()]
    if not _OF_A_SENTENCE.isdisjoint(words):
        return True
    if text.islower():
        return False
    odd = [at for at, word in enumerate(words) if _is_odd(word)]
    return len(odd) > 1 or any(
        at == 0
        or (len(words[at]) > 4 and words[at].endswith(("ed", "ly")))
        or any(len(word) > 1 and word.isalpha() for word in words[at + 1 :])
        for at in odd
    )


def may_hold_more(name: str) -> bool:
    """Whether some of its words could as well be a label or a remark."""
    careless = not name.islower() and any(map(_is_odd, name.split()))
    return careless or bool(_LOOSELY_JOINED.search(name))


def _is_odd(word: str) -> bool:
    is_usual = word in _JOINERS or word in _LOOSE_JOINERS or word in _OF_A_PUB
    return len(word) > 1 and word.isalpha() and word.islower() and not is_usual
