from django.urls import path

from league.http.routes import Routes
from league.notifications import api, views

routes = Routes(
    club=[
        path("to-tell/", views.listing, name="unsent-messages"),
    ],
    api=[
        path("unsent-messages/", api.UnsentMessages.as_view()),
        path("unsent-messages/<int:message_id>/", api.OneUnsentMessage.as_view()),
    ],
)
