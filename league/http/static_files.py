"""The storage that gives styles and scripts their addresses."""

from functools import cache
from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage


class CachedUrlStorage(StaticFilesStorage):
    """Works out each file's URL once. Django's own spends a seventh of a small page on them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cached_url = cache(super().url)

    def url(self, name: str | None) -> str:
        return self._cached_url(name)
