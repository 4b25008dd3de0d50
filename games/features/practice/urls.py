from django.urls import path

from games.features.practice.views import lesson, play_on, puzzles

urlpatterns = [
    path("hands/<str:hand_id>/play/", play_on.play_on_page, name="play_on"),
    path("hands/<str:hand_id>/play/move/", play_on.move, name="play_on_move"),
    path("practice/<slug:slug>.json", lesson.judge, name="practice_judge"),
    path("practice/<slug:slug>/", lesson.practice_page, name="practice"),
    path("puzzles/", puzzles.list_page, name="puzzles"),
    path("puzzles/<int:number>/", puzzles.puzzle_page, name="puzzle"),
    path("puzzles/<int:number>/move/", puzzles.move, name="puzzle_move"),
]
