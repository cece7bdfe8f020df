import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")

app = Celery("upcard")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The current app is per thread: without a default, the job thread would dial AMQP.
app.set_default()
