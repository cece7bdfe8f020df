"""The route of the unsubscribe link."""

from django.urls import path

from league.http.routes import Routes
from league.mail import views

routes = Routes(
    site=[
        path("mail/<str:token>/", views.stop, name="stop-mail"),
    ],
)
