"""The routes that one feature adds to each part of the site."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import URLPattern


class Routes(NamedTuple):
    site: Sequence[URLPattern] = ()  # under /
    club: Sequence[URLPattern] = ()  # under /run/CLUB/
    event: Sequence[URLPattern] = ()  # under /run/CLUB/events/EVENT/
    season: Sequence[URLPattern] = ()  # under /run/CLUB/seasons/SEASON/
    api: Sequence[URLPattern] = ()  # under /api/v1/
