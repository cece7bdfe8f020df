"""The form that takes a club's archive."""

from league.limits import MAX_ARCHIVE_BYTES
from league.web.forms.base import Form, UploadField


class ArchiveForm(Form):
    file = UploadField(label="The club’s archive", most=MAX_ARCHIVE_BYTES)
