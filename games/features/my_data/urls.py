from django.urls import path

from games.features.my_data import avatar, views

urlpatterns = [
    path("my-data/", views.my_data_page, name="my_data"),
    *(
        path(f"my-data/{one.name}.{kind}", views.table, {"download": one, "kind": kind}, f"{one.name}_{kind}")
        for one in views.all_downloads()
        for kind in ("csv", "xlsx")
    ),
    path("my-data/hands.jsonl", views.records, name="records"),
    path("my-data/avatar/", avatar.choose, name="avatar"),
    path("my-data/close/", views.close_account, name="close_account"),
]
