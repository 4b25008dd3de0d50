from django.urls import path

from games.features.stats import leaderboards, views

urlpatterns = [
    path("leaderboard/", leaderboards.leaderboard_page, name="leaderboard"),
    path("players/<str:username>/", views.profile_page, name="profile"),
]
