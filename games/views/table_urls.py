from django.urls import path

from games.views import table

urlpatterns = [
    path("tables/<str:code>/", table.table_page, name="table"),
    path("tables/<str:code>/qr.svg", table.table_qr, name="table_qr"),
]
