from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView

from games.views import lobby, new_table, play, rules

urlpatterns = [
    path("", lobby.lobby_page, name="lobby"),
    path("join/", lobby.join, name="join"),
    path("relief/", lobby.claim_relief, name="relief"),
    path("play/now/", play.play_now, name="play_now"),
    path("play/bots/", play.play_bots, name="play_bots"),
    path("tables/new/", new_table.new_table, name="table_new"),
    path("tables/<str:code>/sit/", lobby.sit, name="table_sit"),
    path("tables/<str:code>/leave/", lobby.leave, name="table_leave"),
    path("rules/", rules.rules_page, name="rules"),
    path("favicon.ico", RedirectView.as_view(url=static("site/icons/icon-48.png"))),
]
