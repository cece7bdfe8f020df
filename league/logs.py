"""A link is a credential, so none reaches the log."""

import logging
import re

_SECRET = re.compile(
    r"(/(?:t|team|welcome|join)/|upcard_(?=[\w-]{30}))[\w-]+|(?<=://)[^/\s@]+(?=@)"
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(lambda found: f"{found[1] or ''}…", super().format(record))
