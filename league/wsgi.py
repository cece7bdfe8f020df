import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = get_wsgi_application()

from league.services import runner  # noqa: E402 (services need the models loaded)

# Load every view now, and spare the collector from walking all that code again and again.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
runner.start()
