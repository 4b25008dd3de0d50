from django.urls import path

from games.features.bot_accounts import views

urlpatterns = [
    path("accounts/bot/", views.bot_account_page, name="bot_account"),
]
