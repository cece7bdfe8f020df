"""Reads untrusted JSON values as the types that the notation expects."""

from dataclasses import dataclass
from typing import Any, TypeVar

from league.readers.report import quoted
from league.text.names import tidy

T = TypeVar("T")

_KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object, in braces",
}
_ENOUGH_TO_QUOTE = 200


class BadRecord(ValueError):
    """A part of the file that breaks the notation."""


def shown(text: str) -> str:
    """Shorten and quote text from the file, for use in a message."""
    return quoted(tidy(text[:_ENOUGH_TO_QUOTE]))


def expect(value: object, kind: type[T], what: str) -> T:
    # The exact type, because to Python `true` is also a whole number.
    if type(value) is not kind:
        fault = "is missing" if value is None else f"should be {_KINDS[kind]}"
        raise BadRecord(f"{what} {fault}.")
    return value


def number(value: object, allowed: range, what: str) -> int:
    if (whole := expect(value, int, what)) not in allowed:
        raise BadRecord(f"{what} should be from {allowed[0]} to {allowed[-1]}.")
    return whole


@dataclass(frozen=True, slots=True)
class Fields:
    """A JSON object, in which null means the same as absent."""

    values: dict[str, Any]

    @classmethod
    def of(cls, value: object, what: str) -> "Fields":
        pairs = expect(value, dict, what).items()
        return cls({name: given for name, given in pairs if given is not None})

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        """Return a field, which is required unless it has a default."""
        return expect(self.values.get(name, default), kind, f"“{name}”")

    def number(self, name: str, allowed: range, default: int | None = None) -> int:
        return number(self.values.get(name, default), allowed, f"“{name}”")

    def section(self, name: str) -> "Fields":
        return Fields.of(self.values.get(name, {}), f"“{name}”")
