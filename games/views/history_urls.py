from django.urls import path

from games.views import history

urlpatterns = [
    path("history/", history.history, name="history"),
    path("hands/<str:hand_id>.json", history.record, name="hand_record"),
    path("hands/<str:hand_id>/", history.record, name="hand"),
    path("wallet/", history.history, name="wallet"),
    path("leaderboard/", history.history, name="leaderboard"),
    path("players/<str:username>/", history.history, name="profile"),
]
