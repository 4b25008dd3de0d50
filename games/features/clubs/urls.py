from django.urls import URLPattern, URLResolver, include, path

from games.features.clubs.views import joining, leaders, pages, parts, playing

routes: list[URLPattern | URLResolver] = [
    path("", pages.club_list, name="clubs"),
    path("new/", leaders.new_club, name="club_new"),
    path("parts/notice/", parts.for_player, {"template": "clubs/notice.html"}, name="club_notice"),
    path("memberships/<int:member_id>/leave/", joining.leave, name="club_leave"),
    path("<str:code>.json", pages.data, name="club_data"),
    path("<str:code>/", pages.club_page, name="club"),
    path("<str:code>/", include("games.features.clubs.seasons.urls")),
    path("<str:code>/qr.svg", pages.qr, name="club_qr"),
    path("<str:code>/tables/", parts.tables, name="club_tables"),
    path("<str:code>/join/", joining.join, name="club_join"),
    path("<str:code>/play/", playing.play, name="club_play"),
    path("<str:code>/notices/", playing.set_notices, name="club_notices"),
    path("<str:code>/settings/", leaders.settings_page, name="club_settings"),
    path("<str:code>/replace-link/", leaders.replace_link, name="club_replace_link"),
    path("<str:code>/close/", leaders.close, name="club_close"),
    path("<str:code>/members/", pages.members_page, name="club_members"),
    *(
        path(
            f"<str:code>/members/<int:member_id>/{name}/",
            leaders.change_member,
            {"change": change},
            name=f"club_{name.replace('-', '_')}",
        )
        for name, change in leaders.MEMBER_BUTTONS.items()
    ),
]
urlpatterns = [path("clubs/", include(routes))]
