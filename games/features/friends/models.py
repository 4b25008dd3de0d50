"""Who follows, blocks and invites whom, and who is online."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q


class Follow(models.Model):
    """Two who follow each other are friends."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="follow_once"),
            models.CheckConstraint(condition=~Q(user=F("other")), name="follow_another"),
        ]


class FirstFollow(models.Model):
    """`user` has followed `other` at some time. It outlasts the follow, so that a second one is not news."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    is_news = models.BooleanField()  # `other` has yet to hear of it.

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="first_follow_once")]
        indexes = [models.Index(fields=["other"], name="follow_news", condition=Q(is_news=True))]


class Block(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="block_once"),
            models.CheckConstraint(condition=~Q(user=F("other")), name="block_another"),
        ]


class FriendInvitation(models.Model):
    """To a table or to an event. It is kept after its end, since the limits count it."""

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+", db_index=False)
    event = models.ForeignKey("Event", models.CASCADE, null=True, related_name="+", db_index=False)
    sent_at = models.DateTimeField(db_index=True)
    ended = models.BooleanField(default=False)  # accepted, declined, replaced or withdrawn

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(table__isnull=False, event=None) | Q(table=None, event__isnull=False),
                name="invitation_to_one_place",
            )
        ]


class Presence(models.Model):
    """A web process has a page of this player open. It counts only while that process has a pulse."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    server = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "server"], name="present_once")]


class HiddenPresence(models.Model):
    """A player whose friends are not told that they are online."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="+")

    class Meta:
        default_permissions = ()
