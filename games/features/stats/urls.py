from django.urls import path

from games.features.stats import views

urlpatterns = [
    path("leaderboard/", views.leaderboard_page, name="leaderboard"),
    path("players/<str:username>/", views.profile_page, name="profile"),
]
