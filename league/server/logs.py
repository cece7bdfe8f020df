"""A log formatter that removes links' keys, tokens and passwords, as they are credentials."""

import logging
import re

_SECRET = re.compile(
    r"(/(?:t|team|welcome|join|door|signed-up|v1/sign-ups|watch|mail)/|upcard_(?=[\w-]{30}))[\w-]+"
    r"|(?<=://)[^/\s@]+(?=@)"
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(lambda found: f"{found[1] or ''}…", super().format(record))
