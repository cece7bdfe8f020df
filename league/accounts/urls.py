"""Routes for signing in, accounts, members, invitations and API tokens."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from league.accounts import api
from league.accounts.views import accounts, members
from league.http.routes import Routes

routes = Routes(
    site=[
        path("", accounts.home, name="home"),
        path("sign-in/", accounts.sign_in, name="sign-in"),
        path("sign-out/", LogoutView.as_view(), name="sign-out"),
        path("welcome/<slug:secret>/", accounts.welcome, name="welcome"),
        path("welcome/<slug:secret>/back/", accounts.welcome_back, name="welcome-back"),
        path("lost-password/", accounts.lost_password, name="lost-password"),
        path("join/<slug:secret>/", accounts.join, name="join"),
        path("sign-up/", accounts.sign_up, name="sign-up"),
        path("account/", accounts.account, name="account"),
    ],
    club=[
        path("people/", members.listing, name="members"),
        path("people/<int:member_id>/", members.change, name="change-member"),
        path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke-invitation"),
        path(
            "password-links/<int:link_id>/revoke/", members.revoke_link, name="revoke-password-link"
        ),
        path("tokens/", members.tokens, name="tokens"),
        path("tokens/<int:token_id>/revoke/", members.revoke_token, name="revoke-token"),
    ],
    api=[
        path("members/", api.Members.as_view()),
        path("members/<int:member_id>/", api.OneMember.as_view()),
        path("members/<int:member_id>/password-link/", api.PasswordLink.as_view()),
        path("invitations/", api.Invitations.as_view()),
        path("invitations/<int:invitation_id>/", api.OneInvitation.as_view()),
    ],
)
