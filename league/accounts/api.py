"""The API for a club's members and invitations. It needs a token that one of its owners made."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from league.accounts.services import members
from league.accounts.services.accounts import MAX_EMAIL_LENGTH
from league.core.errors import Conflict
from league.core.services.transactions import lock_and_refresh
from league.http.api.access import actor, body, own_club, owner_behind
from league.http.api.serializers import Serializer
from league.models import Member, User

_SHOWN_ONCE = {"Cache-Control": "no-store"}


class NewRole(Serializer):
    role = serializers.ChoiceField(Member.Role.values)


class MemberAnswer(NewRole):
    id = serializers.IntegerField()
    name = serializers.CharField(source="user.name")
    email = serializers.CharField(source="user.email")


class NewInvitation(NewRole):
    label = serializers.CharField(help_text="Who it is for.")  # type: ignore[assignment]


class MailedInvitation(NewInvitation):
    email = serializers.EmailField(
        required=False, max_length=MAX_EMAIL_LENGTH, help_text="To mail it to."
    )


class InvitationAnswer(NewInvitation):
    id = serializers.IntegerField()
    expires_at = serializers.DateTimeField()


class SecretLink(Serializer):
    url = serializers.CharField(help_text="The path of a link that works once. It is shown once.")


class MadeInvitation(InvitationAnswer, SecretLink):
    pass


@contextmanager
def _as_owner(request: Request) -> Iterator[User]:
    """Lock the club, and yield the owner who made the token.

    Ownership is checked again under the lock, so that an owner who is being removed leaves no link
    behind.
    """
    owner_behind(request)
    with lock_and_refresh(own_club(request)):
        yield owner_behind(request)


def _member(request: Request, member_id: int) -> Member:
    return get_object_or_404(own_club(request).members.select_related("user"), pk=member_id)


def _set_role(request: Request, member: Member, role: str | None) -> None:
    by = actor(request)
    by.is_person = True  # what goes with an owner may be this very token, so a program is asked too
    members.set_role(member, role, by=by)


class Members(APIView):
    @extend_schema(responses=MemberAnswer(many=True))
    def get(self, request: Request) -> Response:
        owner_behind(request)
        found = own_club(request).members.select_related("user").order_by("user__name", "pk")
        return Response(MemberAnswer(found, many=True).data)


class OneMember(APIView):
    @extend_schema(request=NewRole, responses=MemberAnswer)
    def put(self, request: Request, member_id: int) -> Response:
        """Change their role. An owner who is one no longer loses the tokens and links they made."""
        with _as_owner(request):
            member = _member(request, member_id)
            _set_role(request, member, body(request, NewRole)["role"])
            return Response(MemberAnswer(_member(request, member_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, member_id: int) -> Response:
        """Remove them, with the tokens and links that they made."""
        with _as_owner(request):
            _set_role(request, _member(request, member_id), None)
        return Response(status=204)


class PasswordLink(APIView):
    @extend_schema(request=None, responses={201: SecretLink})
    def post(self, request: Request, member_id: int) -> Response:
        """A link to choose a new password, for someone whose only rights are in this club."""
        with _as_owner(request) as owner:
            member = _member(request, member_id)
            # Its maker may own other clubs, or be the host, but a token is for one club.
            if member.user.is_host or member.user.memberships.exclude(pk=member.pk).exists():
                raise Conflict(
                    f"{member.user} has rights beyond this club, so a token cannot make the link."
                )
            secret = members.password_link(member, asked_by=owner, by=actor(request))
        return Response({"url": reverse("welcome", args=[secret])}, status=201, headers=_SHOWN_ONCE)


class Invitations(APIView):
    @extend_schema(responses=InvitationAnswer(many=True))
    def get(self, request: Request) -> Response:
        """Those that can still be used."""
        owner_behind(request)
        found = own_club(request).invitations.filter(expires_at__gt=timezone.now()).order_by("pk")
        return Response(InvitationAnswer(found, many=True).data)

    @extend_schema(request=MailedInvitation, responses={201: MadeInvitation})
    def post(self, request: Request) -> Response:
        with _as_owner(request) as owner:
            wanted = body(request, MailedInvitation)
            secret = members.invite(own_club(request), by=actor(request), made_by=owner, **wanted)
            made = InvitationAnswer(members.find_invitation(secret)).data
        answer = {**made, "url": reverse("join", args=[secret])}
        return Response(answer, status=201, headers=_SHOWN_ONCE)


class OneInvitation(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, invitation_id: int) -> Response:
        """Revoke it."""
        with _as_owner(request):
            invitation = get_object_or_404(own_club(request).invitations, pk=invitation_id)
            members.revoke_invitation(invitation, by=actor(request))
        return Response(status=204)
