"""A table and its seats."""

import secrets
from functools import lru_cache

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from games import rules

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that reads like another
CODE_LENGTH = 6
BOT_STAKE_LIMIT = 100
# By seat. No person can take one: a username has no brackets.
BOT_NAMES = ("Tí [bot]", "Tèo [bot]", "Bin [bot]", "Na [bot]")


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_server_seed() -> str:
    return secrets.token_hex(32)


@lru_cache(maxsize=8192)  # Every state names it.
def _commitment(server_seed: str) -> str:
    return rules.commitment(bytes.fromhex(server_seed))


class Phase(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    SETTLING = "settling", _("Settling")
    CLOSED = "closed", _("Closed")


class TableQuerySet(models.QuerySet["Table"]):
    def open(self) -> "TableQuerySet":
        return self.filter(closed_at__isnull=True)

    def update_all(self, **values: object) -> int:
        """Changes many tables at once. Web processes notice the new versions within a second."""
        return self.update(version=F("version") + 1, seating_version=F("version") + 1, **values)

    def by_code(self, text: str) -> "Table | None":
        code = "".join(text.split()).upper()
        return self.filter(code=code).first() if code.isascii() and code.isalnum() else None


class Table(models.Model):
    """Changed only inside `games.services.writer.editing`. Clock times are Unix seconds."""

    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    stake = models.PositiveIntegerField(_("stake"))
    size = models.PositiveSmallIntegerField(_("seats"))
    turn_seconds = models.PositiveSmallIntegerField(_("turn time"))
    house_rules = models.JSONField(_("house rules"), default=dict)
    private = models.BooleanField(_("private"), default=False)
    standing = models.BooleanField(_("standing"), default=False)  # stays open when empty
    created_at = models.DateTimeField(_("opened"), auto_now_add=True)
    closed_at = models.DateTimeField(_("closed"), null=True)

    version = models.PositiveBigIntegerField(default=0)
    # The last version that changed more than the play: a copy that recent needs only the new actions.
    seating_version = models.PositiveBigIntegerField(default=0)
    phase = models.CharField(_("state"), max_length=8, choices=Phase, default=Phase.WAITING)
    host = models.PositiveSmallIntegerField(null=True)
    starting = models.BooleanField(default=False)  # the host asked to deal to those who are ready
    closing = models.BooleanField(default=False)
    notice = models.JSONField(null=True)
    barred = models.JSONField(default=dict)  # user id -> until when

    server_seed = models.CharField(max_length=64, default=new_server_seed)  # secret: the next deal's
    opening = models.BooleanField(default=True)  # whether the next hand is an opening hand

    hand = models.ForeignKey("Hand", models.PROTECT, null=True, related_name="+", db_index=False)
    deadline = models.FloatField(null=True)  # of the turn or the last call
    moved_at = models.FloatField(default=0)
    piled_at = models.FloatField(default=0)
    last_call = models.BooleanField(default=False)
    due_at = models.FloatField(null=True)  # the clock has nothing to do here before this

    objects = TableQuerySet.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], name="table_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["phase"], name="table_open", condition=Q(closed_at__isnull=True)),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(size__gte=2, size__lte=4, stake__gte=1), name="table_terms")
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def commitment(self) -> str:
        return _commitment(self.server_seed)


class Seat(models.Model):
    """A taken seat: a person's (`user`) or a bot's (`bot`, its level)."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    # One to one: the database keeps a player at one table at a time.
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seat")
    bot = models.CharField(max_length=8, blank=True)
    claimed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    ready = models.BooleanField(default=False)
    seed = models.CharField(max_length=64, blank=True)  # secret until the hand ends
    ready_by = models.FloatField(null=True)
    left = models.BooleanField(default=False)  # in mid-hand
    leaving = models.BooleanField(default=False)  # after this hand

    server = models.CharField(max_length=32, blank=True)  # the web process that holds the player's socket
    offline_since = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="seat_once"),
            models.CheckConstraint(
                condition=Q(user__isnull=False, bot="") | (Q(user__isnull=True) & ~Q(bot="")),
                name="seat_person_or_bot",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}/{self.number}"

    @property
    def name(self) -> str:
        return self.user.name if self.user else BOT_NAMES[self.number]
