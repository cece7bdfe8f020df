from django.urls import include, path

urlpatterns = [
    path("api/", include("league.api.urls")),
    path("", include("league.web.urls")),
]

handler404 = "league.web.views.status.not_found"
