"""Files to test with."""

from io import BytesIO

from PIL import Image

from league.core.services import job_runner
from league.imports import services as imports
from tests.nights import BY


def picture(colour="red"):
    Image.new("RGBA", (40, 30), colour).save(png := BytesIO(), "PNG")
    return png.getvalue()


def previewed(club, text, file="Winter.csv", **choices):
    upload = imports.start(club, file, text.encode(), imports.Choices(**choices), by=BY)
    job_runner.run_due_jobs()
    upload.refresh_from_db()
    return upload


def imported(club, text, **choices):
    imports.store(upload := previewed(club, text, **choices))
    job_runner.run_due_jobs()
    upload.refresh_from_db()
    return upload
