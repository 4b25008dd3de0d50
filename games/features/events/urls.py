from django.urls import include, path

from games.features.events.views import actions, pages

routes = [
    path("", pages.event_list, name="events"),
    path("new/", actions.new_event, name="event_new"),
    path("parts/lists/", pages.event_list, {"template": "lists"}, name="event_lists"),
    path("<str:code>.json", pages.data, name="event_data"),
    path("<str:code>/", pages.event_page, name="event"),
    path("<str:code>/tv/", pages.event_page, {"template": "tv"}, name="event_tv"),
    path("<str:code>/live/", pages.live, name="event_live"),
    path("<str:code>/qr.svg", pages.qr, name="event_qr"),
    path("<str:code>/calendar.ics", pages.calendar, name="event_calendar"),
    path("<str:code>/standings.csv", pages.standings_file, {"kind": "csv"}, name="event_csv"),
    path("<str:code>/standings.xlsx", pages.standings_file, {"kind": "xlsx"}, name="event_xlsx"),
    path("<str:code>/join/", actions.join, name="event_join"),
    *(
        path(f"<str:code>/{name}/", actions.press, {"button": button}, name=f"event_{name.replace('-', '_')}")
        for name, button in actions.BUTTONS.items()
    ),
]
urlpatterns = [path("events/", include(routes))]
