"""The real settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

SCRATCH = tempfile.mkdtemp(prefix="upcard-tests-")
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
for name in [name for name in os.environ if name.startswith("UPCARD_")]:
    del os.environ[name]
os.environ.pop("REDIS_URL", None)
os.environ.pop("EMAIL_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["UPCARD_DATA"] = SCRATCH
# No test asks the desktop of whoever runs it to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
# Playwright keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from league.settings import *  # noqa: E402, F403
from league.settings import DATA_FOLDER, DATABASES  # noqa: E402

# The tables are made from the models, as a new installation's are. Upgrades have their own tests.
DATABASES["default"]["TEST"] = {"MIGRATE": False}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # On file, because threads cannot share a database in memory.
    DATABASES["default"]["TEST"]["NAME"] = str(DATA_FOLDER / "tests.sqlite3")
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ALLOWED_HOSTS = ["*"]
# Otherwise every test client would scan the static files again.
WHITENOISE_AUTOREFRESH = True
