from django.conf import settings
from django.db import models
from django.utils import timezone


class Token(models.Model):
    """It lets a program play and read as its user. Revoking it deletes it."""

    NAME_LENGTH = 40
    FORM_KEY_LENGTH = 32

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    form_key = models.CharField(max_length=FORM_KEY_LENGTH, blank=True)  # of the form that made it
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)  # to within a few minutes

    class Meta:
        default_permissions = ()
        ordering = ("-pk",)
