import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names


class UserManager(BaseUserManager["User"]):
    def named(self, text: str) -> models.QuerySet["User"]:
        """The user with this name, in any letter case or Unicode form, if there is one."""
        # PostgreSQL raises on a NUL instead of finding nothing.
        return self.none() if "\0" in text else self.filter(username_key=names.key(text))

    def search(self, text: str) -> models.QuerySet["User"]:
        """Users whose name contains the text, with or without diacritics."""
        return self.none() if "\0" in text else self.filter(search_name__contains=names.searchable(text))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_user(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        names.validate(username)
        user = self.model(username=username, email=self.normalize_email(email), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        return self.create_user(
            username, email, password, **fields | {"is_staff": True, "is_superuser": True}
        )


class User(AbstractBaseUser, PermissionsMixin):
    """A player or a member of staff. A banned user is one who is not active."""

    username = models.CharField(
        _("username"), max_length=names.MAX_LENGTH, unique=True, validators=[names.validate]
    )
    # Case folding can lengthen a name: ß is ss.
    username_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    search_name = models.CharField(max_length=3 * names.MAX_LENGTH, editable=False)
    email = models.EmailField(_("email address"), blank=True)
    is_staff = models.BooleanField(_("staff status"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_suspended = models.BooleanField(_("suspended"), default=False)
    is_muted = models.BooleanField(_("muted"), default=False)
    date_joined = models.DateTimeField(_("date joined"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed at"), null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or "username" in fields:
            self.username = names.tidy(self.username)
            self.username_key = names.key(self.username)
            self.search_name = names.searchable(self.username)
            if fields is not None:
                options["update_fields"] = {*fields, "username_key", "search_name"}
        # A new user and their wallet are made together or not at all.
        with transaction.atomic(using=options.get("using")):
            super().save(**options)

    @property
    def name(self) -> str:
        """What other people see."""
        return gettext("(closed account)") if self.is_closed else self.username

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    def clean(self) -> None:
        self.username = names.tidy(self.username)
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": gettext("That name is taken. Please choose another.")})

    # Phones and computers compose Vietnamese letters differently; a password must work on both.
    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and unicodedata.normalize("NFC", raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(raw_password and unicodedata.normalize("NFC", raw_password))
