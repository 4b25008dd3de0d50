from django.urls import path

from games.features.help import views

urlpatterns = [
    path("help/", views.help_page, name="help"),
    path("help/<slug:name>/", views.topic_page, name="help_topic"),
]
