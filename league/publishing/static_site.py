"""A club's public pages as files with relative links, for any web host or for none."""

import posixpath
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404

from league.archives.services.job_files import Progress
from league.core.errors import Conflict
from league.http.live_pages import SiteRequest
from league.http.public_access import visit
from league.models import Club

# Users' own text cannot match: its quotes are escaped.
_ADDRESS = re.compile(r'\b(href|src)="(/[^"#]*)')


def site_files(club: Club, progress: Progress = lambda share: None) -> Iterator[tuple[str, bytes]]:
    """Yield each file's path and content, following links as a visitor would."""
    if club.is_private:
        raise Conflict("This club is private, so it has no public pages. Change that in Settings.")
    root = club.get_absolute_url()
    waiting, seen = [root], {root}
    furthest = 0.0
    for done, address in enumerate(waiting):
        # More pages turn up as it goes, and a bar should not run backwards.
        furthest = max(furthest, done / (len(waiting) + 50))
        progress(furthest)
        content, path = _fetch(address), _path(address, root)
        if path.endswith(".html"):
            page = content.decode()
            linked = {found[2] for found in _ADDRESS.finditer(page)} - seen
            seen |= linked
            waiting += sorted(linked)
            content = _made_relative(page, posixpath.dirname(path), root).encode()
        yield path, content


def site_zip(club: Club, progress: Progress = lambda share: None) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path, content in site_files(club, progress):
            archive.writestr(path, content)
    return packed.getvalue()


def _fetch(address: str) -> bytes:
    if address.startswith(settings.STATIC_URL):
        return Path(str(finders.find(address.removeprefix(settings.STATIC_URL)))).read_bytes()
    request = SiteRequest()
    request.META = {"HTTP_HOST": "localhost"}
    try:
        return bytes(visit(request, address).content)
    except Http404:
        raise Conflict("A page was removed while the site was being made. Try again.") from None


def _path(address: str, root: str) -> str:
    path = address.removeprefix(root).lstrip("/")
    return f"{path}index.html" if address.endswith("/") else path


def _made_relative(page: str, folder: str, root: str) -> str:
    def relative(found: re.Match[str]) -> str:
        return f'{found[1]}="{posixpath.relpath("/" + _path(found[2], root), "/" + folder)}'

    return _ADDRESS.sub(relative, page)
