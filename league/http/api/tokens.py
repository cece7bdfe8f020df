"""A club's token, as Django REST framework understands it."""

from typing import Any, cast

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions, permissions
from rest_framework.request import Request

from league.core.digests import digest
from league.core.queries.history import latest_line
from league.http.request import UpcardRequest
from league.models import ApiToken


class BearerToken(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        tokens = ApiToken.objects.select_related("club")
        if token := tokens.filter(digest=digest(secret.strip())).first():
            if request.method == "GET":  # before anything is read
                cast(UpcardRequest, request._request).latest_line = latest_line(token.club_id)
            return AnonymousUser(), token
        raise exceptions.AuthenticationFailed("This token is not known. It may have been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class TokenToWrite(permissions.BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return request.method in permissions.SAFE_METHODS or request.auth is not None
