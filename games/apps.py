from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts.guests.lifecycle import guest_registered, guest_signed_out
        from games.history import departure
        from games.live import identity
        from games.practice import progress
        from games.ratings import upgrade
        from games.store import writer
        from games.subscribers import SHOWN, SUBSCRIBERS

        writer.subscribe(SUBSCRIBERS, SHOWN)
        identity.watch_for_changes()
        guest_registered.connect(_show_at_their_table)
        guest_signed_out.connect(departure.close_signed_out_guest)
        user_logged_in.connect(progress.keep_visitors_attempts)
        post_migrate.connect(upgrade.after_migrating, sender=self)


def _show_at_their_table(user: Any, **signal: Any) -> None:
    from games.store import seats

    seats.refresh_player(user.pk)
