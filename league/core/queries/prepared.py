"""Queries that are compiled once, for the few that every poll and every hand make.

Building a queryset and turning it into SQL takes the ORM several times as long as running it does.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", (self,)


class _Compiled(NamedTuple):
    queryset: Any
    compiler: Any
    sql: str
    slots: dict[str, Any]
    converters: Any


def prepared(build: Callable[..., "QuerySet[Any, Row]"]) -> Callable[..., list[Row]]:
    """Compile a queryset once, and return a function that runs it with new arguments.

    `build` may use its arguments, which are numbers or text, only as the values of filters.

    It gives whole rows, or the tuples of a `values_list`.
    """

    @cache
    def compiled() -> _Compiled:
        queryset = build(*map(_Argument, range(len(signature(build).parameters))))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        # For SQLite, Django searches the text for `%s` on every run. Names it only fills in.
        slots = {f"p{number}": param for number, param in enumerate(params)}
        sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in slots)
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return _Compiled(queryset, compiler, sql, slots, converters)

    @wraps(build)
    def run(*values: int | str) -> list[Row]:
        queryset, compiler, sql, slots, converters = compiled()
        filled = {
            name: values[slot.position] if isinstance(slot, _Argument) else slot
            for name, slot in slots.items()
        }
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, filled)
            found = cursor.fetchall()
        if converters:
            found = list(map(tuple, compiler.apply_converters(found, converters)))
        if not found or queryset.query.values_select:
            return cast(list[Row], found)
        # The ORM makes the instances, from a compiler that has its answer already.
        answered, rows = copy(compiler), queryset.all()
        answered.execute_sql = answered.results_iter = lambda *_, **__: found
        rows.query.get_compiler = lambda *_, **__: answered
        return list(rows)

    return run
