"""A club's seasons. Each seat's result is a row, and the running totals follow from those rows."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import rules


class Season(models.Model):
    """Changed, with its rows, only under the lock of `locking.current_season`."""

    club = models.ForeignKey("Club", models.PROTECT, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    scoring = models.CharField(max_length=20)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    # For the audit, which cannot rely on clocks: the ids of the newest `SeasonResult` of any club when the
    # season got its scoring and when it gave its places, and how many players were given one.
    after_result = models.BigIntegerField(default=0)
    last_result = models.BigIntegerField(null=True)
    places_given = models.PositiveIntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="season_once"),
            models.UniqueConstraint(fields=["club"], condition=Q(ended_at=None), name="one_season_at_a_time"),
        ]

    def __str__(self) -> str:
        return f"{self.club_id}/{self.number}"

    @property
    def unit(self) -> str:
        return rules.SCORINGS[self.scoring].unit

    @property
    def is_final(self) -> bool:
        """It has given its places."""
        return self.places_given is not None

    @property
    def is_waiting(self) -> bool:
        """It has ended, and gives its places when its last hands are settled."""
        return self.ended_at is not None and not self.is_final

    def was_open_for(self, result_id: int) -> bool:
        return self.after_result < result_id and (self.last_result is None or result_id <= self.last_result)


class SeasonResult(models.Model):
    """One seat's part in a hand. `user` played it, or was later passed that player's results."""

    hand = models.ForeignKey("Hand", models.PROTECT, related_name="season_results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    season = models.ForeignKey(Season, models.PROTECT, related_name="results", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    evening = models.DateField()
    net = models.IntegerField()
    won = models.BooleanField()
    chop = models.PositiveIntegerField()  # the most that one chop paid them

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="season_result_once")]
        indexes = [models.Index(fields=["season", "user"], name="season_results")]

    def __str__(self) -> str:
        return f"{self.hand_id}/{self.seat}"


class Total(models.Model):
    season = models.ForeignKey(Season, models.PROTECT, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    net = models.BigIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        default_permissions = ()

    @property
    def name(self) -> str:
        return self.user.name_in(f"season {self.season_id}")

    @property
    def net_a_hand(self) -> float:
        return self.net / self.hands if self.hands else 0


class SeasonTotal(Total):
    """`arithmetic.Totals` says what the columns mean."""

    run = models.PositiveIntegerField(default=0)
    best_run = models.PositiveIntegerField(default=0)
    best_hand = models.PositiveIntegerField(default=0)
    best_chop = models.PositiveIntegerField(default=0)
    last_dealt_at = models.DateTimeField()
    place = models.PositiveIntegerField(null=True)  # given to the members when the season ends

    class Meta(Total.Meta):
        constraints = [models.UniqueConstraint(fields=["season", "user"], name="season_total_once")]
        indexes = [models.Index(fields=["user"], name="season_total_own")]


class EveningTotal(Total):
    evening = models.DateField()

    class Meta(Total.Meta):
        constraints = [
            models.UniqueConstraint(fields=["season", "evening", "user"], name="evening_total_once")
        ]


class HeadToHead(Total):
    """Two players' hands together, stored from each side. `net` counts only what they paid each other."""

    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    losses = models.PositiveIntegerField(default=0)  # the hands that the other won

    class Meta(Total.Meta):
        constraints = [models.UniqueConstraint(fields=["season", "user", "other"], name="head_to_head_once")]

    @property
    def other_name(self) -> str:
        return self.other.name_in(f"season {self.season_id}")


class TakenSheet(models.Model):
    """A score sheet from outside the club, whose hands a leader added to the first season."""

    sheet = models.OneToOneField("Sheet", models.PROTECT, related_name="taken")
    season = models.ForeignKey(Season, models.PROTECT, related_name="taken_sheets")
    leader = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.sheet_id


class Handover(models.Model):
    """A leader passed a guest's membership and results to another account. Every member is shown this."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="handovers")  # during which it was done
    old = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    new = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    leader = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.old_id} to {self.new_id}"


OF_PLAYERS = (SeasonResult, SeasonTotal, EveningTotal, HeadToHead, TakenSheet, Handover)
