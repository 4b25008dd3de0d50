from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Account(models.Model):
    """A place where chips are. Only `ledger.postings` writes `balance`."""

    class Kind(models.TextChoices):
        MINT = "mint", pgettext_lazy("ledger account", "Mint")
        HOUSE = "house", pgettext_lazy("ledger account", "House")
        WALLET = "wallet", pgettext_lazy("ledger account", "Wallet")
        ESCROW = "escrow", pgettext_lazy("ledger account", "Escrow")

    kind = models.CharField(max_length=8, choices=Kind)
    owner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="wallet"
    )
    reference = models.CharField(max_length=64, blank=True)
    balance = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                name="ledger_account_not_overdrawn",
                condition=Q(balance__gte=0) | Q(kind__in=["mint", "house"]),
            ),
            models.CheckConstraint(
                name="ledger_account_only_wallets_owned",
                condition=Q(kind="wallet", owner__isnull=False)
                | Q(kind__in=["mint", "house", "escrow"], owner__isnull=True),
            ),
            models.UniqueConstraint(
                name="ledger_account_one_mint_one_house",
                fields=["kind"],
                condition=Q(kind__in=["mint", "house"]),
            ),
        ]

    def __str__(self) -> str:
        return self.owner.name if self.owner else self.get_kind_display()


class Posting(models.Model):
    """Transfers that are made together or not at all. Never changed or deleted."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", pgettext_lazy("posting", "Welcome chips")
        RELIEF = "relief", pgettext_lazy("posting", "Relief chips")
        WAGER = "wager", pgettext_lazy("posting", "Wager held")
        SETTLEMENT = "settlement", pgettext_lazy("posting", "Settlement")
        VOID = "void", pgettext_lazy("posting", "Hand voided")
        GRANT = "grant", pgettext_lazy("posting", "Grant")
        DEDUCTION = "deduction", pgettext_lazy("posting", "Deduction")
        REVERSAL = "reversal", pgettext_lazy("posting", "Reversal")

    key = models.CharField(_("key"), max_length=100)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        verbose_name=_("done by"),
    )
    reason = models.TextField(_("reason"), blank=True)
    reference = models.CharField(_("reference"), max_length=64, blank=True)
    reverses = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="reversals")
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    #: True on the posting that `post` returns if that call made it, False if the key was a repeat.
    created = False

    class Meta:
        verbose_name = _("posting")
        verbose_name_plural = _("postings")
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint(name="ledger_posting_key_once", fields=["key"])]
        indexes = [
            models.Index(name="ledger_posting_reference", fields=["reference"]),
            models.Index(name="ledger_posting_kind", fields=["kind", "id"]),
        ]

    def __str__(self) -> str:
        return f"#{self.pk} {self.get_kind_display()}"


class Transfer(models.Model):
    """Chips from one account to another, with both balances just after. Never changed or deleted."""

    posting = models.ForeignKey(Posting, models.PROTECT, related_name="transfers")
    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    amount = models.BigIntegerField()
    memo = models.CharField(max_length=40, blank=True)
    source_balance = models.BigIntegerField()
    target_balance = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(name="ledger_transfer_positive", condition=Q(amount__gt=0)),
            models.CheckConstraint(name="ledger_transfer_two_accounts", condition=~Q(source=F("target"))),
        ]
        indexes = [
            models.Index(name="ledger_transfer_out", fields=["source", "id"]),
            models.Index(name="ledger_transfer_in", fields=["target", "id"]),
        ]
