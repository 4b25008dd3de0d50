from django.urls import path

from games.features.sheets import views

urlpatterns = [
    path("sheets/", views.own_sheets, name="sheets"),
    path("sheets/<str:sheet_id>.json", views.sheet_data, name="sheet_data"),
    path("sheets/<str:sheet_id>/", views.sheet_page, name="sheet"),
]
