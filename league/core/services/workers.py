"""Which workers are alive, by the heartbeats that they keep in Redis.

Import it only where REDIS_URL is set, so that a laptop never loads `redis`.
"""

import logging
import threading
import uuid
from contextlib import suppress

import redis
from django.conf import settings

logger = logging.getLogger(__name__)

BEAT_SECONDS, EXPIRY_SECONDS = 2, 10
# A sorted set of workers, each scored by when its last beat expires.
_KEY = "upcard:workers"


class Heartbeat:
    """Beats from a thread, so that a worker which is deep in a job still counts."""

    def __init__(self) -> None:
        self._name, self._stopped = uuid.uuid4().hex, threading.Event()
        self._thread = threading.Thread(target=self._keep, name="heartbeat", daemon=True)

    def start(self, **_: object) -> None:
        self._beat()
        self._thread.start()

    def stop(self, **_: object) -> None:
        """Safe in a signal's handler: the thread is what tells Redis."""
        self._stopped.set()

    def finish(self) -> None:
        self.stop()
        if self._thread.is_alive():
            self._thread.join(BEAT_SECONDS)

    def _keep(self) -> None:
        while not self._stopped.wait(BEAT_SECONDS):
            self._beat()
        with suppress(redis.RedisError), _connection(BEAT_SECONDS) as client:
            client.zrem(_KEY, self._name)

    def _beat(self) -> None:
        try:
            with _connection(BEAT_SECONDS) as client, client.pipeline() as together:
                now = _now(client)
                together.zremrangebyscore(_KEY, "-inf", now)
                together.zadd(_KEY, {self._name: now + EXPIRY_SECONDS})
                together.expire(_KEY, EXPIRY_SECONDS)
                together.execute()
        except redis.RedisError as error:
            logger.warning("Redis did not take this worker's heartbeat: %s", error)


def alive(patience: float) -> int | None:
    """Return how many workers are alive, or None if Redis is silent for `patience` seconds."""
    try:
        with _connection(patience) as client:
            return int(client.zcount(_KEY, _now(client), "+inf"))
    except redis.RedisError:
        return None


def _connection(patience: float) -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=patience, socket_connect_timeout=patience, retry=None
    )


def _now(client: redis.Redis) -> float:
    """Return the time by Redis's clock, as those of a server and a worker may disagree."""
    seconds, microseconds = client.time()
    return seconds + microseconds / 1e6
