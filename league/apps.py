from importlib import import_module

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        # Services know tasks only by name, so the tasks must be registered before any write.
        import_module("league.tasks")
        import_module("league.receivers")
