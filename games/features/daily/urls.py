from django.urls import path

from games.features.daily import views

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/<str:day>.json", views.day_data, name="daily_data"),
    path("daily/<str:day>/", views.day_page, name="daily_day"),
]
