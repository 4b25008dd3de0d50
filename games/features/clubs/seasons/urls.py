"""These follow `/clubs/<code>/`."""

from django.urls import path

from games.features.clubs.seasons.views import leaders, pages

urlpatterns = [
    path("seasons/", pages.season_list, name="season_list"),
    path("seasons/<int:number>/", pages.season_page, name="season"),
    path("seasons/<int:number>/evenings/<str:day>/", pages.evening_page, name="season_evening"),
    path("seasons/<int:number>/players/<int:total_id>/", pages.player_page, name="season_player"),
    path("seasons/<int:number>/standings.csv", pages.standings_file, {"kind": "csv"}, name="season_csv"),
    path("seasons/<int:number>/standings.xlsx", pages.standings_file, {"kind": "xlsx"}, name="season_xlsx"),
    path("seasons/<int:number>/end/", leaders.end_season, name="season_end"),
    path("take-in/", leaders.take_in_sheet, name="season_take_in"),
    path("pass-on/", leaders.pass_on, name="club_pass_on"),
]
