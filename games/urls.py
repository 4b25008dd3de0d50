from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from games.daily import views as daily
from games.history.views import avatar, hand, history, my_data, review, wallet
from games.live import views as table
from games.lobby.views import again, invitation, join, lobby, new_table, parts, play
from games.pages import own_site, rules
from games.practice.views import lesson, play_on, puzzles
from games.programs import views as programs
from games.sheets import views as sheets
from games.stats import views as standings

urlpatterns = [
    path("", lobby.lobby_page, name="lobby"),
    path("lobby-parts/", parts.lobby_parts, name="lobby_parts"),
    path("join/", join.join, name="join"),
    path("my-table.json", lobby.my_table, name="my_table"),
    path("relief/", lobby.claim_relief, name="relief"),
    path("play/now/", play.play_now, name="play_now"),
    path("play/bots/", play.play_bots, name="play_bots"),
    path("tables/new/", new_table.new_table, name="table_new"),
    path("tables/<str:code>/", table.table_page, name="table"),
    path("tables/<str:code>/qr.svg", table.table_qr, name="table_qr"),
    path("tables/<str:code>/join/", invitation.accept, name="table_join"),
    path("tables/<str:code>/sit/", lobby.sit, name="table_sit"),
    path("tables/<str:code>/leave/", lobby.leave, name="table_leave"),
    path("history/", history.history_page, name="history"),
    path("hands/<str:hand_id>.json", hand.record, name="hand_record"),
    path("hands/<str:hand_id>/", hand.hand_page, name="hand"),
    path("hands/<str:hand_id>/share/", hand.share, name="hand_share"),
    path("hands/<str:hand_id>/advice/", hand.advice, name="hand_advice"),
    path("hands/<str:hand_id>/play/", play_on.play_on_page, name="play_on"),
    path("hands/<str:hand_id>/play/move/", play_on.move, name="play_on_move"),
    path("hands/<str:hand_id>/review/", review.review, name="hand_review"),
    path("hands/<str:hand_id>/again/", again.from_hand, name="hand_again"),
    path("sheets/", sheets.own_sheets, name="sheets"),
    path("sheets/<str:sheet_id>.json", sheets.sheet_data, name="sheet_data"),
    path("sheets/<str:sheet_id>/", sheets.sheet_page, name="sheet"),
    path("sheets/<str:sheet_id>/again/", again.from_sheet, name="sheet_again"),
    path("daily/", daily.day_page, name="daily"),
    path("daily/<str:day>.json", daily.day_data, name="daily_data"),
    path("daily/<str:day>/", daily.day_page, name="daily_day"),
    path("events/", include("games.events.urls")),
    path("friends/", include("games.friends.urls")),
    path("wallet/", wallet.wallet_page, name="wallet"),
    path("leaderboard/", standings.leaderboard_page, name="leaderboard"),
    path("players/<str:username>/", standings.profile_page, name="profile"),
    path("my-data/", my_data.my_data_page, name="my_data"),
    *(path(f"my-data/{name}.csv", my_data.table, {"name": name}, f"{name}_csv") for name in my_data.TABLES),
    *(
        path(f"my-data/{name}.xlsx", my_data.table, {"name": name, "kind": "xlsx"}, f"{name}_xlsx")
        for name in my_data.TABLES
    ),
    path("my-data/hands.jsonl", my_data.records, name="records"),
    path("my-data/avatar/", avatar.choose, name="avatar"),
    path("my-data/close/", my_data.close_account, name="close_account"),
    path("accounts/bot/", programs.bot_account_page, name="bot_account"),
    path("practice/<slug:slug>.json", lesson.judge, name="practice_judge"),
    path("practice/<slug:slug>/", lesson.practice_page, name="practice"),
    path("puzzles/", puzzles.list_page, name="puzzles"),
    path("puzzles/<int:number>/", puzzles.puzzle_page, name="puzzle"),
    path("puzzles/<int:number>/move/", puzzles.move, name="puzzle_move"),
    path("rules/", rules.rules_page, name="rules"),
    path("about/", own_site.about_page, name="about"),
    path("manifest.json", own_site.manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=static("site/icons/icon-48.png"))),
]
