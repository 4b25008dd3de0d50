from django.urls import path

from games.features.me import views

urlpatterns = [
    path("me/", views.me_page, name="me"),
    path("me/avatar/", views.avatar_page, name="choose_avatar"),
    path("me/account/", views.account_page, name="my_account"),
]
