"""Routes for sign-ups, check-in and notices."""

from django.urls import path

from league.http.routes import Routes
from league.play.checkin import api
from league.play.checkin.views import door, notices

routes = Routes(
    site=[
        path("signed-up/<slug:key>/", notices.own_sign_up, name="own-sign-up"),
        path("door/<slug:key>/", door.check_in, name="check-in"),
        path("door/<slug:key>/<int:sign_up_id>/", door.checked_in, name="checked-in"),
    ],
    event=[
        path("notice/", notices.notice, name="notice"),
        path("repeat/", notices.repeat, name="repeat"),
        path("door/", door.act, name="door"),
        path("door/people/<slug:key>/", door.person, name="door-person"),
        path("door/code/", door.code, name="door-code"),
        path("door/code/replace/", door.replace_code, name="replace-door-code"),
        path("sign-ups/<int:sign_up_id>/", door.sign_up, name="listed-sign-up"),
    ],
    api=[
        path("events/<int:event_id>/sign-ups/", api.SignUps.as_view()),
        path("events/<int:event_id>/sign-ups/<int:sign_up_id>/", api.ListedSignUp.as_view()),
        path("events/<int:event_id>/door/", api.Door.as_view()),
        path("events/<int:event_id>/door/link/", api.DoorLink.as_view()),
        path("sign-ups/<slug:key>/", api.OwnSignUp.as_view()),
    ],
)
