"""Routes for imports, blank templates and the export of hands."""

from django.urls import path

from league.http.routes import Routes
from league.imports import api, views

routes = Routes(
    club=[
        path("files/", views.files, name="files"),
        path("files/<int:upload_id>/", views.upload, name="upload"),
        path("files/<int:upload_id>/rows/<int:number>/", views.row, name="upload-row"),
        path("files/templates/<slug:name>.<slug:kind>", views.blank, name="template"),
    ],
    event=[
        path("hands.<slug:kind>", views.hands, name="hands-file"),
    ],
    api=[
        path("events/<int:event_id>/hands/", api.HandsFile.as_view()),
        path("imports/", api.Imports.as_view()),
        path("imports/<int:import_id>/", api.OneImport.as_view()),
    ],
)
