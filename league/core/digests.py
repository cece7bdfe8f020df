"""Hashes secrets and keys, so that only their digests are stored."""

import hashlib


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()
