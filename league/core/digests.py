"""Hashes secrets and keys, so that only their digests are stored."""

import hashlib


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()


def guest_slug(key: str) -> str:
    """Return the slug of the club that holds the night with this key. It does not give the key."""
    return digest(key)[:20]


def short_digest(key: str) -> str:
    """Return a digest that only has to tell one game's or one event's writes apart.

    One is stored with every hand, and random digits do not compress in a backup.
    """
    return digest(key)[:16]
