"""Getting in: the first page, signing in, and links that work once."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.models import Club, SignInLink, User
from league.services import accounts
from league.web.forms.accounts import FirstOwnerForm, PasswordForm, SignInForm
from league.web.forms.base import posted
from league.web.links import go

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        own = list(Club.objects.filter(members__user=request.user).order_by("name"))
        if len(own) == 1:
            return go("club", own[0])
        return render(request, "run/clubs.html", {"clubs": own})
    listed = Club.objects.filter(audience=Club.Audience.EVERYONE, events__published=True)
    clubs = listed.distinct().order_by("name")
    context = {"clubs": clubs[:200], "unclaimed": not User.objects.exists()}
    return render(request, "accounts/home.html", context)


@login_not_required
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    link = accounts.find_link(secret)
    if link is None:
        if request.user.is_authenticated:
            return redirect("home")
        return render(request, "accounts/link_spent.html", status=404)
    if link.user is None:
        return _first_owner(request, link)
    if settings.DEMO:
        accounts.spend(link)
        return _enter(request, link.user)
    form = PasswordForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            return _enter(request, accounts.reset_password(link, **form.cleaned_data))
    page = {"title": f"A new password for {link.user}", "action": "Save and sign in"}
    return render(request, "accounts/form.html", {"form": form, **page})


def _first_owner(request: HttpRequest, link: SignInLink) -> HttpResponse:
    form = FirstOwnerForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            return _enter(request, accounts.create_first_owner(link, **form.cleaned_data))
    page = {
        "title": "Welcome to Upcard",
        "lede": "Set up your club and your own sign-in. Players need no account.",
        "action": "Set up my club",
    }
    return render(request, "accounts/form.html", {"form": form, **page})


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    auth.login(request, user)
    return redirect("home")
