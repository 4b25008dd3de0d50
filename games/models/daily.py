"""A day's deals, and each player's one try at them."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.standings import ON_THE_BOARDS
from games.models.table import new_server_seed
from games.play.hand import commitment_of


def end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


class DailyDeal(models.Model):
    day = models.DateField(primary_key=True)  # in Vietnam
    server_seed = models.CharField(max_length=64, default=new_server_seed)  # secret until the day ends
    committed_at = models.DateTimeField(default=timezone.now)
    hard_nets = models.JSONField(default=list)  # the hard bot's from the player's seat, as far as it has got
    # When a process should next take up that work: null until somebody plays, and once it is done.
    hard_due_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.day.isoformat()

    @property
    def commitment(self) -> str:
        return commitment_of(self.server_seed)

    @property
    def is_over(self) -> bool:
        return self.day < timezone.localdate()

    @property
    def revealed_seed(self) -> str | None:
        return self.server_seed if self.is_over else None


class DailyTryQuerySet(models.QuerySet["DailyTry"]):
    def finished(self) -> "DailyTryQuerySet":
        return self.filter(finished_at__isnull=False)

    def ranked(self) -> "DailyTryQuerySet":
        """Finished on their own day, by a player who may stand on a board."""
        return self.filter(ON_THE_BOARDS, streak__gt=0)


class DailyTry(models.Model):
    deal = models.ForeignKey(
        DailyDeal, models.PROTECT, related_name="tries", db_index=False, verbose_name=_("day")
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    table = models.OneToOneField("Table", models.PROTECT, related_name="+")
    hands = models.JSONField(default=list)  # the ids of those that are settled, in order
    nets = models.JSONField(default=list)  # in cards, for each of them
    net = models.IntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    # The days in a row, up to this one, that the player finished on the day. 0 if this was not.
    streak = models.PositiveIntegerField(default=0)

    objects = DailyTryQuerySet.as_manager()

    class Meta:
        verbose_name = _("try at the daily deal")
        verbose_name_plural = _("tries at the daily deal")
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="one_try_a_day")]
        indexes = [
            models.Index(
                fields=["deal", "-net", "finished_at"], name="daily_board", condition=Q(streak__gt=0)
            )
        ]

    def __str__(self) -> str:
        return f"{self.deal_id}/{self.user_id}"
