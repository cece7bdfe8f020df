from django.urls import include, path

urlpatterns = [
    path("c/<slug:club>/", include("league.web.public_urls")),  # first, as it is polled the most
    path("api/", include("league.api.urls")),
    path("", include("league.web.urls")),
]

handler404 = "league.web.views.status.not_found"
