from django.urls import include, path

urlpatterns = [
    path("", include("games.views.lobby_urls")),
    path("", include("games.views.table_urls")),
    path("", include("games.views.history_urls")),
]
