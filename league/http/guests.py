"""The keys of the games and nights that a device has started with no account.

They are kept in a cookie, so that the device finds them again. A key is the only credential.
"""

from django.http import HttpRequest, HttpResponse

from league.models import Club, Member

COOKIE = "upcard_kept"
MOST_KEPT = 12
_SECONDS_KEPT = 60 * 24 * 3600


def kept_keys(request: HttpRequest) -> list[str]:
    """Return the keys that this device holds, the latest first."""
    keys = request.COOKIES.get(COOKIE, "").split(".")
    return [key for key in keys if key.isascii() and key.isprintable() and key][:MOST_KEPT]


def keeping_key(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    """Return the response, set to leave this key on the device."""
    keys = list(dict.fromkeys([key, *kept_keys(request)]))[:MOST_KEPT]
    response.set_cookie(
        COOKIE,
        ".".join(keys),
        max_age=_SECONDS_KEPT,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


def guest_of(request: HttpRequest, club_slug: str) -> Member | None:
    """Return the visitor's place in an unkept night, if their device holds its key."""
    keys = kept_keys(request)
    club = Club.objects.filter(slug=club_slug, guest_key__in=keys).first() if keys else None
    return Member(club=club, role=Member.Role.ORGANISER) if club else None
