from django.urls import path

from games.features.community import views

urlpatterns = [path("community/", views.community_page, name="community")]
