"""The form that takes a club's archive."""

from league.http.forms.base import Form, UploadField
from league.limits import MAX_ARCHIVE_BYTES


class ArchiveForm(Form):
    file = UploadField(label="The club’s archive", most=MAX_ARCHIVE_BYTES)
