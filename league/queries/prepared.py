"""Queries that are compiled once, for the few that every poll and every hand make.

Building a queryset and turning it into SQL takes the ORM several times as long as running it does.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", (self,)


def prepared(build: Callable[..., "QuerySet[Any, Row]"]) -> Callable[..., list[Row]]:
    """`build` may use its arguments, which are numbers or text, only as the values of filters."""

    @cache
    def compiled() -> tuple[Any, Any, str, tuple[Any, ...]]:
        queryset = build(*map(_Argument, range(len(signature(build).parameters))))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        return queryset, compiler, sql, slots

    @wraps(build)
    def run(*values: int | str) -> list[Row]:
        queryset, compiler, sql, slots = compiled()
        filled = [values[slot.position] if isinstance(slot, _Argument) else slot for slot in slots]
        ready, rows = copy(compiler), queryset.all()
        ready.connection, ready.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, filled)
        rows.query.get_compiler = lambda *_, **__: ready
        return list(rows)

    return run
