import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
application = get_wsgi_application()

from league.services import runner  # noqa: E402 (services need the models loaded)

runner.start()
