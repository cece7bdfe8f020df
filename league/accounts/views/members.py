"""Pages for a club's members, invitations and API tokens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.accounts.forms import InvitationForm
from league.accounts.services import accounts, members
from league.clubs.forms import NameForm
from league.http.access import owners_only, runs_club, signed_in
from league.http.actors import actor
from league.http.forms.base import errors_as_messages, posted
from league.http.links import go, outside_address
from league.http.request import UpcardRequest
from league.models import Club, Member


@never_cache
@runs_club
@owners_only
def listing(request: UpcardRequest, club: Club) -> HttpResponse:
    """List the club's members, and handle the invitation form."""
    form = InvitationForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            secret = members.invite(
                club, by=actor(request), made_by=signed_in(request), **form.cleaned_data
            )
            path = reverse("join", args=[secret])
            if email := form.cleaned_data.get("email"):
                messages.success(request, f"It is on its way to {email}.")
            return _page(request, club, InvitationForm(), form.cleaned_data["label"], path)
    return _page(request, club, form)


@require_POST
@never_cache
@runs_club
@owners_only
def change(request: UpcardRequest, club: Club, member_id: int) -> HttpResponse:
    """Change a member's role, remove them, or make them a password link."""
    member, step = club.members.filter(pk=member_id).first(), request.POST.get("step")
    if member is None:
        messages.error(request, "They are no longer a helper.")
        return go("members", club)
    with errors_as_messages(request):
        if step == "password":
            secret = members.password_link(member, asked_by=signed_in(request), by=actor(request))
            path = reverse("welcome", args=[secret])
            return _page(request, club, InvitationForm(), member.user.name, path)
        if step == "remove" or request.POST.get("role") in Member.Role.values:
            members.set_role(
                member, None if step == "remove" else request.POST["role"], by=actor(request)
            )
            messages.success(request, "Saved.")
            if member.user == signed_in(request):
                return redirect("home")
    return go("members", club)


@require_POST
@runs_club
@owners_only
def revoke(request: UpcardRequest, club: Club, invitation_id: int) -> HttpResponse:
    """Revoke an invitation."""
    if invitation := club.invitations.filter(pk=invitation_id).first():
        members.revoke_invitation(invitation, by=actor(request))
    messages.success(request, "That invitation no longer works.")
    return go("members", club)


@require_POST
@runs_club
@owners_only
def revoke_link(request: UpcardRequest, club: Club, link_id: int) -> HttpResponse:
    if password_link := members.password_links(club).filter(pk=link_id).first():
        accounts.revoke(club, password_link, by=actor(request))
    messages.success(request, "That link no longer works.")
    return go("members", club)


def _page(
    request: UpcardRequest, club: Club, form: InvitationForm, person: str = "", path: str = ""
) -> HttpResponse:
    context = {
        "club": club,
        "form": form,
        "members": club.members.select_related("user").order_by("user__name"),
        "password_links": members.password_links(club).select_related("user"),
        "roles": Member.Role.values,
        "person": person,
        "secret_link": path and outside_address(request) + path,
    }
    return render(request, "accounts/members.html", context)


@runs_club
@owners_only
def tokens(request: UpcardRequest, club: Club) -> HttpResponse:
    """List the club's API tokens, and handle the form that makes one."""
    form, secret = NameForm(posted(request)), None
    form.fields["name"].label = "What will use it"
    if form.is_valid():
        with form.showing_errors():
            label, owner = form.cleaned_data["name"], signed_in(request)
            secret = accounts.issue_token(club, label, by=actor(request), made_by=owner)
    context = {"club": club, "form": form, "secret": secret}
    return render(request, "accounts/tokens.html", context)


@require_POST
@runs_club
@owners_only
def revoke_token(request: UpcardRequest, club: Club, token_id: int) -> HttpResponse:
    if token := club.tokens.filter(pk=token_id).first():
        accounts.revoke_token(token, by=actor(request))
    messages.success(request, "That token no longer works.")
    return go("tokens", club)
