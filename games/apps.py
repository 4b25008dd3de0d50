from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.live import identity
        from games.store import writer
        from games.subscribers import SUBSCRIBERS

        writer.subscribe(SUBSCRIBERS)
        identity.watch_for_changes()
