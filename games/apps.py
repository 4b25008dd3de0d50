from typing import Any

from celery import current_app
from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games import registry


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def import_models(self) -> None:
        super().import_models()
        registry.modules("models")

    def ready(self) -> None:
        from accounts.guests.guest_accounts import guest_registered
        from games.live import identity
        from games.store import writer
        from games.subscribers import SUBSCRIBERS

        features = registry.features()
        writer.subscribe(
            [*SUBSCRIBERS, *(one for feature in features for one in feature.subscribers)],
            [one for feature in features for one in feature.shown_subscribers],
        )
        for feature in features:
            for task, seconds in feature.schedule.items():
                current_app.add_periodic_task(
                    seconds, current_app.signature(task), name=task, expires=seconds
                )
        identity.watch_for_changes()
        guest_registered.connect(_show_at_their_table)


def _show_at_their_table(user: Any, **signal: Any) -> None:
    from games.store import seats

    seats.refresh_player(user.pk)
