"""Who helps to run a club."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.models import Club, Member
from league.services import members
from league.web.access import owners_only, runs_club, signed_in
from league.web.forms.accounts import InvitationForm
from league.web.forms.base import posted, refusals_as_messages
from league.web.links import go, outside_address


@never_cache
@runs_club
@owners_only
def listing(request: HttpRequest, club: Club) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            path = reverse("join", args=[members.invite(club, **form.cleaned_data)])
            return _page(request, club, InvitationForm(), form.cleaned_data["label"], path)
    return _page(request, club, form)


@require_POST
@never_cache
@runs_club
@owners_only
def change(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    member, step = get_object_or_404(club.members, pk=member_id), request.POST.get("step")
    with refusals_as_messages(request):
        if step == "password":
            secret = members.password_link(member, asked_by=signed_in(request))
            path = reverse("welcome", args=[secret])
            return _page(request, club, InvitationForm(), member.user.name, path)
        if step == "remove" or request.POST.get("role") in Member.Role.values:
            members.set_role(member, None if step == "remove" else request.POST["role"])
            messages.success(request, "Saved.")
            if member.user == signed_in(request):
                return redirect("home")
    return go("members", club)


@require_POST
@runs_club
@owners_only
def revoke(request: HttpRequest, club: Club, invitation_id: int) -> HttpResponse:
    members.revoke_invitation(get_object_or_404(club.invitations, pk=invitation_id))
    messages.success(request, "That invitation no longer works.")
    return go("members", club)


def _page(
    request: HttpRequest, club: Club, form: InvitationForm, person: str = "", path: str = ""
) -> HttpResponse:
    context = {
        "club": club,
        "tab": "members",
        "form": form,
        "members": club.members.select_related("user").order_by("user__name"),
        "roles": Member.Role.values,
        "person": person,
        "secret_link": path and outside_address(request) + path,
    }
    return render(request, "run/members.html", context)
