"""Production settings, for a laptop and for a host alike. The environment chooses between them."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.utils.functional import lazy

from league import __version__
from league.server import environment, installation

env = environ.Env()
# Set before numpy loads: its threaded solver overruns the small stacks of the server's threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the pages inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = installation.data_folder()
PUBLIC_URL = environment.public_url(os.environ)
PROXY_COUNT = environment.proxy_count(os.environ)
ON_LAN: bool = env.bool("UPCARD_LAN", default=False)
REDIS_URL: str = installation.verified(env.str("REDIS_URL", default=""))
OPEN_SIGN_UP: bool = env.bool("UPCARD_OPEN_SIGN_UP", default=False)
CASUAL_GAMES: bool = env.bool("UPCARD_PLAY", default=True)
GUEST_NIGHTS: bool = env.bool("UPCARD_NIGHT", default=CASUAL_GAMES)
BEHIND_HTTPS = PUBLIC_URL.startswith("https:")
DEMO: bool = env.bool("UPCARD_DEMO", default=False)
DESKTOP: bool = env.bool("UPCARD_DESKTOP", default=False)  # `serve --open` sets it

DEBUG = env.bool("UPCARD_DEBUG", default=False)
# Lazy, so that commands which sign nothing make no data folder.
SECRET_KEY = env.str("UPCARD_SECRET_KEY", default="") or lazy(installation.secret_key, str)(
    DATA_FOLDER
)
# A laptop's address changes with its room, and a platform checks health under names of its own.
ALLOWED_HOSTS = ["*"] if ON_LAN else ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "league",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "league.http.request.typed_request",
    "league.http.middleware.serialize_polls",
    "django.middleware.security.SecurityMiddleware",
    "league.http.middleware.GZipLargeResponses",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.http.middleware.content_security_policy",
    "league.http.middleware.limit_body_size",
    "league.http.idempotency.IdempotencyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "league.http.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.http.middleware.DatabaseErrorMiddleware",
    "league.http.confirmation.ConfirmationMiddleware",
    "league.http.api.headers.seen_header_middleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "league.urls"
WSGI_APPLICATION = "league.wsgi.application"

if env.str("DATABASE_URL", default=""):
    _database = env.db("DATABASE_URL")
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "upcard.sqlite3"}
if _database["ENGINE"].endswith("sqlite3"):
    # FULL keeps an acknowledged hand through a power cut. IMMEDIATE makes writers queue, not fail.
    # On macOS, only `fullfsync` reaches the disk. A savepoint's journal need never reach it.
    _pragmas = ["journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "temp_store=MEMORY"]
    _database["OPTIONS"] = {
        "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in _pragmas),
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Only counts and flags. What a process keeps of the scores is in `core/queries/cache.py`.
CACHES: dict[str, dict[str, object]] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "limits": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "limits",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}
if REDIS_URL:
    # A scorer waits on this, so it is given up on quickly.
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "upcard",
        "OPTIONS": {"socket_timeout": 0.1, "socket_connect_timeout": 0.1},
    }

_mail = environment.mail_settings(os.environ)
vars().update(_mail)
SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = 15

AUTH_USER_MODEL = "league.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By person and address together: neither a pub's one address nor a stranger locks anyone else out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_FORM_FIELD = "username"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "league.http.throttles.address_of"
AXES_USERNAME_CALLABLE = "league.http.throttles.signing_in_as"
AXES_LOCKOUT_CALLABLE = "league.http.throttles.too_many"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# Browsers share cookies between ports, and the demo may run beside the real thing.
SESSION_COOKIE_NAME = "upcard_demo" if DEMO else "upcard"
CSRF_COOKIE_NAME = "csrftoken_demo" if DEMO else "csrftoken"
# Browsers ignore this header on plain http, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_HTTPS else None
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # `limit_body_size` has refused what is too large

_TEMPLATE_LOADERS = [
    "league.http.template_loader.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "builtins": ["league.template_tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "league.http.forms.base.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "league.http.static_files.CachedUrlStorage"},
}
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["league.http.api.tokens.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["league.http.api.tokens.TokenToWrite"],
    "DEFAULT_PARSER_CLASSES": ["league.http.api.parsing.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "league.http.api.errors.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Upcard",
    "DESCRIPTION": "Writes need a club’s token. Reading a published event needs none.",
    "VERSION": __version__,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["league.http.api.examples.add_examples"],
}

# A job is a row first, so the broker may fail fast: the server then does the work itself.
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 2,
    "socket_connect_timeout": 1,
    "max_retries": 0,
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1  # or a draw would wait behind the jobs that it outranks
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "league.server.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused request is the user's to read.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress": {"level": "ERROR"}},
}
