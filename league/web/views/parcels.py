"""A restore or a saved site: how far it has got, and then what came of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.models import Job, Parcel
from league.services import jobs, parcels, runner
from league.web.access import signed_in
from league.web.files import attachment
from league.web.links import go
from league.web.live import personal_page


def parcel(request: HttpRequest, parcel_id: int) -> HttpResponse:
    found = get_object_or_404(signed_in(request).parcels.defer("data"), pk=parcel_id)
    is_site = found.task == Job.Task.SITE
    if is_site:
        get_object_or_404(signed_in(request).memberships, club=found.club_id or 0)
    if request.method == "POST":
        parcels.try_again(found)
        return redirect(request.path)
    if is_site and found.done and "download" in request.GET:
        return _site(found)
    job = jobs.find(Job.Task(found.task), found.pk)
    page: dict[str, object] = {"parcel": found, "job": job, "title": str(found), "is_site": is_site}
    page["club"] = found.club if is_site else None
    etag = f'"{found.done}-{job and job.percent}-{bool(job and job.failure)}"'
    return personal_page(request, "run/parcel.html", etag, lambda: page)


def on_to(request: HttpRequest, asked: Parcel) -> HttpResponse:
    """What came of it or, if it is long, the page that shows its progress."""
    if not runner.wait_for(Job.Task(asked.task), asked.pk):
        return redirect("parcel", asked.pk)
    asked.refresh_from_db()
    if asked.task == Job.Task.SITE:
        return _site(asked)
    assert asked.club is not None
    messages.success(request, f"{asked.club} is restored. Its scoring links are new.")
    return go("club", asked.club)


def _site(saved: Parcel) -> HttpResponse:
    assert saved.club is not None
    return attachment(bytes(saved.data), f"{saved.club.slug}-site.zip")
