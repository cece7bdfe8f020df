"""Publishing a season's events along with it."""

from league.core.services.transactions import requires_lock
from league.models import Change, Season
from league.text.history_actions import Action


@requires_lock
def publish_with_season(season: Season) -> None:
    """Publish or hide the season's events as it is itself.

    An event that was made private in its own settings stays private.
    """
    choices = Change.objects.filter(
        event__season=season,
        action__in=(Action.SETTINGS, Action.UNDONE),
        data__after__has_key="published",
    )
    latest = {line.event_id: line.data["after"]["published"] for line in choices.order_by("pk")}
    private = [event for event, published in latest.items() if event and not published]
    season.events.exclude(pk__in=private).update(published=season.published)
