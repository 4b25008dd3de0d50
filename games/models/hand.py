"""A hand, stored as its deal and its actions, and the players dealt into it."""

import re
import secrets
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import rules
from games.bots.characters import level_of
from games.play.table import bot_name
from games.rules.record import write_record

SHORT_ID = 6  # digits of a hand's id, where a page has no room for it all


def new_hand_id() -> str:
    return secrets.token_hex(16)


def tidy_id(typed: str) -> str:
    """A hand's or a sheet's id from an address. What cannot be one becomes "", which finds nothing."""
    typed = typed.strip().lower()
    return typed if re.fullmatch("[0-9a-f]{32}", typed) else ""


def short_id(hand_id: str) -> str:
    return hand_id[:SHORT_ID]


def scoring_in(house_rules: Mapping[str, Any]) -> rules.Scoring:
    """Without reading the other rules, so that staff can still open a row in which they are damaged."""
    return rules.SCORINGS[house_rules.get("scoring", rules.DEFAULT.scoring)]


def _is_sealed() -> Q:
    """It names no seed, since the back office asks too. Those models' module imports this one."""
    secret = apps.get_model("games", "DailyDeal").objects.filter(day=OuterRef("day"), shown=False)
    replaced = apps.get_model("games", "ReplacedSeed").objects.filter(deal=OuterRef("day"))
    return Q(Exists(secret), ~Exists(replaced.filter(commitment=OuterRef("commitment"))))


class HandQuerySet(models.QuerySet["Hand"]):
    def finished(self) -> "HandQuerySet":
        """The only hands whose cards and seeds may be shown."""
        return self.filter(finished_at__isnull=False)

    def unsettled(self) -> "HandQuerySet":
        return self.finished().filter(settled_at__isnull=True)

    def with_seal(self) -> "HandQuerySet":
        """Fills in `sealed`, which is otherwise a query for each daily hand."""
        return self.annotate(sealed=_is_sealed())  # type: ignore[no-redef]

    def with_players(self) -> "HandQuerySet":
        return self.prefetch_related(models.Prefetch("players", Participant.objects.select_related("user")))


class Hand(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_hand_id, editable=False)
    table = models.ForeignKey("Table", models.PROTECT, related_name="hands", verbose_name=_("table"))
    stake = models.PositiveIntegerField(_("stake"))
    house_rules = models.JSONField(default=dict)
    turn_seconds = models.PositiveSmallIntegerField(null=True)  # null for a hand of release 2.0 or before
    opening = models.BooleanField()
    private = models.BooleanField(default=False)
    shared = models.BooleanField(default=False)  # a player opened a private hand to anyone with its link
    ranked = models.BooleanField(default=True)  # public, for chips, and without bots or programs
    rated = models.BooleanField(default=False, db_default=False)
    # The least and the most that a wager could be, in stakes.
    min_stakes = models.PositiveSmallIntegerField(default=rules.MIN_STAKES)
    wager_stakes = models.PositiveSmallIntegerField(default=rules.WAGER_STAKES)
    # Null for a hand that is played for the score alone, whose stake is 0.
    escrow = models.ForeignKey("ledger.Account", models.PROTECT, null=True, related_name="+", db_index=False)
    sheet = models.ForeignKey("Sheet", models.PROTECT, null=True, related_name="hands")
    day = models.DateField(null=True)  # whose daily deal it is

    # Secret until the hand is finished, and see `sealed`.
    server_seed = models.CharField(max_length=64)
    seeds = models.JSONField()
    deal = models.JSONField()

    commitment = models.CharField(max_length=64)
    lead = models.PositiveSmallIntegerField()
    log = models.JSONField(default=list)  # [seat, action, command id]; the id is null for a time-out
    seconds = models.JSONField(null=True)  # for each action; null for a hand that was dealt without them
    damaged_log = models.JSONField(null=True)  # as found, if `log` was cut to the part that replays
    result = models.JSONField(null=True)  # the referee's line
    leavers = models.JSONField(null=True)  # the seats of those who left it, once it has a result
    voided = models.BooleanField(_("voided"), default=False)

    dealt_at = models.DateTimeField(_("dealt"), db_index=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    settled_at = models.DateTimeField(_("settled"), null=True)

    objects = HandQuerySet.as_manager()

    class Meta:
        verbose_name = _("hand")
        verbose_name_plural = _("hands")
        indexes = [
            models.Index(fields=["finished_at"], name="hand_unsettled", condition=Q(settled_at__isnull=True))
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def scoring(self) -> rules.Scoring:
        return scoring_in(self.house_rules)

    @cached_property
    def sealed(self) -> bool:
        """Others may still play this deal: its seed is for nobody, its cards for those who have finished."""
        return self.day is not None and Hand.objects.filter(_is_sealed(), pk=self.pk).exists()

    @property
    def actions(self) -> list[list[Any]]:
        return [[seat, action] for seat, action, _command in self.log]

    def record(self) -> dict[str, Any]:
        """The hand record of docs/records.md. It holds every card: show it only for a finished hand."""
        seed = None if self.sealed else self.server_seed
        record = write_record(self.deal, self.lead, self.opening, self.house_rules, self.log) | {
            "id": self.id,
            "stake": self.stake,
            "timed_out": [step for step, entry in enumerate(self.log) if entry[2] is None],
            "voided": self.voided,
            "result": self.result,
            "fairness": {"commitment": self.commitment, "server_seed": seed, "seeds": self.seeds},
        }
        if self.day:
            record["daily"] = self.day.isoformat()
        return record if self.seconds is None else record | {"seconds": self.seconds}

    def named_record(self) -> dict[str, Any]:
        players = self.players_by_seat()
        record = self.record() | {"names": [player and player.name for player in players]}
        programs = [player.seat for player in players if player and player.user and player.user.is_bot]
        return record | {"programs": programs} if programs else record

    def players_by_seat(self) -> list["Participant | None"]:
        players = {player.seat: player for player in self.players.all()}
        return [players.get(seat) for seat in range(len(self.deal))]

    def player_for(self, user_id: int | None) -> "Participant | None":
        return next((player for player in self.players.all() if user_id and player.user_id == user_id), None)

    def replay(self) -> rules.Position:
        return rules.Record.from_json(self.record()).replay()

    def positions(self) -> Iterator[rules.Position]:
        return rules.Record.from_json(self.record()).positions()


class Outcome(models.TextChoices):
    WON = "won", pgettext_lazy("outcome", "Won")
    LOST = "lost", pgettext_lazy("outcome", "Lost")
    VOIDED = "voided", pgettext_lazy("outcome", "Voided")


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def held_wagers(self, user_ids: Collection[int]) -> dict[int, int]:
        """The chips in escrow, by the id of each user who is in a hand: 0 if it is for the score alone.

        One who left a hand may have a wager in another as well. A parked hand holds nobody.
        """
        unsettled = self.filter(
            Q(wager__gt=0) | Q(hand__table__closed_at=None), user__in=user_ids, chips=None
        )
        return dict(unsettled.values_list("user").annotate(Sum("wager")).order_by())


class Participant(models.Model):
    """One seat's part in one hand. It holds all that history filters on, so that no filter reads a hand."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="played", db_index=False
    )
    bot = models.CharField(max_length=8, blank=True)
    account = models.ForeignKey("ledger.Account", models.PROTECT, related_name="+", db_index=False)
    wager = models.PositiveBigIntegerField()
    stake = models.PositiveIntegerField(default=0)
    scoring = models.CharField(max_length=20, default=rules.DEFAULT.scoring)
    dealt_at = models.DateTimeField(default=timezone.now)

    # Set at settlement, by `games.features.stats.counting`.
    number = models.PositiveIntegerField(null=True)  # 1 for a person's first hand
    cards = models.IntegerField(null=True)  # net, in the scoring's unit
    place = models.PositiveSmallIntegerField(null=True)  # under a scoring that has places
    chips = models.BigIntegerField(null=True)  # net
    balance = models.BigIntegerField(null=True)  # of a person's wallet just after
    outcome = models.CharField(max_length=6, choices=Outcome, blank=True)
    chops_made = models.PositiveSmallIntegerField(default=0)
    chops_suffered = models.PositiveSmallIntegerField(default=0)
    # Whether the player paid for this or, as the winner, was paid for it.
    instant_win = models.BooleanField(default=False)
    frozen = models.BooleanField(default=False)
    three_of_spades = models.BooleanField(default=False)
    rotten = models.BooleanField(default=False)
    left_hand = models.BooleanField(default=False, db_default=False)
    from_leavers = models.BigIntegerField(default=0, db_default=0)  # chips won from those who left
    # In a ranked hand, by the ratings feature: as their rating was before it. Null awaits an upgrade.
    provisional = models.BooleanField(null=True, default=False)
    from_provisional = models.BigIntegerField(default=0, db_default=0)  # chips, beyond `from_leavers`

    # In a ranked hand, the Monday of the week's board that it counted for. Up to release 2.0 it is null.
    week = models.DateField(null=True)

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        db_table = "games_player"
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="player_once")]
        indexes = [
            models.Index(fields=["user", "id"], name="player_hands"),
            models.Index(fields=["user", "number"], name="player_history", condition=Q(number__isnull=False)),
            models.Index(fields=["dealt_at", "user"], name="player_days", condition=Q(user__isnull=False)),
            models.Index(fields=["user"], name="player_unsettled", condition=Q(chips__isnull=True)),
            models.Index(fields=["id"], name="player_to_upgrade", condition=Q(provisional__isnull=True)),
        ]

    def __str__(self) -> str:
        return f"{self.hand_id}/{self.seat}"

    @property
    def level(self) -> str | None:
        return level_of(self.bot) or None

    @property
    def unit(self) -> str:
        return rules.SCORINGS[self.scoring].unit

    @property
    def name(self) -> str:
        return self.user.name_in(self.hand_id) if self.user else bot_name(self.bot, self.seat)
