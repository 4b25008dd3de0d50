from django.urls import path

from games.features.table import views

# These come after the lobby's, whose /tables/new/ is no table's code.
urlpatterns = [
    path("tables/<str:code>/", views.table_page, name="table"),
    path("tables/<str:code>/qr.svg", views.table_qr, name="table_qr"),
]
