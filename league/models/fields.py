"""A model field for frozen settings, and the defaults for link keys and seeds."""

import json
import secrets
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.core.exceptions import ValidationError
from django.db import models

from scoring.settings import Settings

S = TypeVar("S", bound=Settings)


class SettingsField(models.JSONField):
    """Frozen settings, kept as JSON. A setting added later reads as its default."""

    def __init__(self, kind: type[Settings], **options: Any) -> None:
        self.kind = kind
        super().__init__(**options)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        return name, path, [self.kind, *args], options

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Settings | None:
        if isinstance(value, str):
            return _parsed(cast(Any, self.kind), value)
        return self.to_python(super().from_db_value(value, expression, connection))

    def to_python(self, value: Any) -> Settings | None:
        return self.kind(**value) if isinstance(value, dict) else value

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(value.as_dict() if isinstance(value, Settings) else value)

    def validate(self, value: Any, model_instance: Any) -> None:
        if not isinstance(value, self.kind):
            raise ValidationError("These are not settings.")

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))


@lru_cache(maxsize=256)  # most rows hold the same few, and checking them is most of reading one
def _parsed(kind: type[Settings], stored: str) -> Settings | None:
    values = json.loads(stored)
    return None if values is None else kind(**values)


def settings_field(kind: type[S]) -> S:
    return cast(S, SettingsField(kind, default=kind))


def optional_settings_field(kind: type[S]) -> S | None:
    return cast(S, SettingsField(kind, null=True, blank=True))


def new_link_key() -> str:
    """Return a random key for a link.

    It is stored unhashed so that the link can be printed again, and is short for a sparse QR code.
    """
    return secrets.token_urlsafe(12)


def new_seed() -> int:
    return secrets.randbelow(2**31)
