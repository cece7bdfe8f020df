import os
import sys

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from league.server import gc_tuning

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = get_wsgi_application()


from league.core.services import job_runner  # noqa: E402 (services need the models loaded)

get_resolver().url_patterns  # noqa: B018 (it loads every view)
gc_tuning.tune()
# A thread gives up the interpreter at every call to the database. Beside a busy one it waits this
# long to have it back, which at the usual 5 ms made a hand take half a second.
sys.setswitchinterval(0.0005)
job_runner.start()
