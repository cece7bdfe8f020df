"""The unsubscribe link at the foot of every email."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from league.http.forms.base import sent
from league.http.request import UpcardRequest
from league.mail import services as mail
from league.models import Unsubscribe


@login_not_required
@csrf_exempt  # a mail program's own Unsubscribe button posts here, and the link is the credential
@never_cache
def stop(request: UpcardRequest, token: str) -> HttpResponse:
    """Unsubscribe the link's recipient, or subscribe them again."""
    if (recipient := mail.recipient_in(token)) is None:
        raise Http404
    if request.method == "POST":
        mail.set_stopped(recipient, not sent(request, "resume"))
    stopped = Unsubscribe.objects.filter(recipient=recipient).exists()
    return render(request, "mail/stop_mail.html", {"title": "Your mail", "stopped": stopped})
