"""Telling a sheet of who has paid from a sheet of scores, which is laid out just the same."""

import re
from collections.abc import Sequence

from league.readers.headings import Table, plain

DOUBT = "look like money paid rather than scores"

_OF_MONEY = re.compile(
    r"\b(dues|subs|subscriptions?|fees|payments?|paid|owe[ds]?|owing|balance|arrears|kitty)\b"
)
_OF_SCORES = re.compile(r"\b(scores?|points|results?|standings)\b")
_MOST_PAID = 25  # a night's score is seldom so low
_FEWEST_FIGURES = 3


def are_payments(table: Table, figures: Sequence[int], *, of_nights: bool, monthly: bool) -> bool:
    """Scores scatter, and payments are so many times one fee. A round's scores are small anyway."""
    title, paid = plain(table.title), [figure for figure in figures if figure]
    if len(paid) < _FEWEST_FIGURES or _OF_SCORES.search(title):
        return False
    if set(paid) == set(range(1, max(paid) + 1)) and max(paid) > 2:
        return False  # these are more likely places
    fee = 5 if min(paid) % 5 == 0 else min(paid)
    is_round = fee > 1 and all(figure % fee == 0 for figure in paid)
    if not of_nights:
        return is_round and bool(_OF_MONEY.search(title))
    is_said = _OF_MONEY.search(" ".join([title, *map(plain, table.headings.filled)]))
    is_modest = max(paid) <= _MOST_PAID or 2 * len(set(paid)) <= min(len(paid), 10)
    return is_round or (is_modest and bool(monthly or is_said))
