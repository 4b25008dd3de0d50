"""Django's settings, from the environment variables in docs/operating.md."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext

from accounts.settings import *  # noqa: F403
from games import registry
from tienlen_site import environment, mail, secret_keys
from tienlen_site.web import public_address

django_stubs_ext.monkeypatch()

environment.check_encoding()
DATA = environment.data_folder()
DATABASE_URL = environment.database_url()
REDIS_URL = environment.redis_url()
TURN_SECONDS = environment.whole_number("TIENLEN_TURN_SECONDS", 30, 1, 3600)
WELCOME_CHIPS = environment.whole_number("TIENLEN_WELCOME_CHIPS", 50_000, 0, 10**12)
MAX_TABLES = environment.whole_number("TIENLEN_MAX_TABLES", 5000, 1, 10**7)
BACKGROUND_REVIEWS = environment.whole_number("TIENLEN_BACKGROUND_REVIEWS", 500, 0, 4000)  # in a day
RATE_LIMITS = environment.switch("TIENLEN_RATE_LIMITS", "on")
BEHIND_PROXY = environment.switch("TIENLEN_BEHIND_PROXY", "off")
METRICS_TOKEN = environment.text("TIENLEN_METRICS_TOKEN")
MAIL_CONFIGURED = bool(_mail := mail.settings())
SLOW_NICENESS = 10  # Reviews and chores come after the bots at the tables.
globals().update(_mail)

DEBUG = False
SECRET_KEY = environment.text("TIENLEN_SECRET_KEY") or environment.stored_secret(DATA)
SECRET_KEY_FALLBACKS = (
    [] if environment.text("TIENLEN_SECRET_KEY") else environment.secrets_of_earlier_releases(DATA)
) + secret_keys.accepted(DATA, SECRET_KEY)
ALLOWED_HOSTS = environment.hosts("TIENLEN_ALLOWED_HOSTS")
# `serve` sets these two: with --url, the address that it listens on, and on a network, where others open it.
LOCAL_PROXY_TARGET = NETWORK_URL = ""
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP, browsers only complain of it.
if BEHIND_PROXY:
    globals().update(public_address.HTTPS_SETTINGS)
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for HSTS on the owner's whole domain.
CSRF_FAILURE_VIEW = "tienlen_site.web.wrong_address.csrf_failure"

INSTALLED_APPS = [
    "tienlen_site",
    "accounts",
    "ledger",
    "games",
    "backoffice",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
]
MIDDLEWARE = [
    "tienlen_site.web.probes.Probes",
    "tienlen_site.web.headers.Headers",
    "tienlen_site.web.wrong_address.WrongAddress",
    "django.middleware.security.SecurityMiddleware",
    "tienlen_site.web.compression.CompressPages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.pages.stray_punctuation.StrayPunctuation",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.sessions.RenewSessions",
    "accounts.guests.middleware.Guests",
    "accounts.own_site.invitation_codes.RememberCode",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.bans.TellOfBan",
    "games.pages.code_guesses.LimitCodeGuesses",
]
ROOT_URLCONF = "tienlen_site.urls"
ASGI_APPLICATION = "tienlen_site.asgi.application"
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
# A bundle is found before the source of the same name in games/static.
STATICFILES_DIRS = [Path(__file__).resolve().parents[1] / "games" / "bundles"]
STORAGES = {"staticfiles": {"BACKEND": "tienlen_site.web.static_files.Storage"}}
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False  # They would add seconds to a first start.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.pages.chrome.chrome",
            ],
            "libraries": registry.module_paths("templatetags"),
        },
    }
]

LANGUAGE_CODE = "vi"
LANGUAGES = [("vi", "Tiếng Việt"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # as long as a sign-in
NUMBER_GROUPING = 3  # Django's Vietnamese formats name the separator but not the group
FORMAT_MODULE_PATH = "tienlen_site.formats"
LOCALE_PATHS = [environment.ASSETS / "locale"]
TIME_ZONE = environment.time_zone("TIENLEN_TIME_ZONE", "Asia/Ho_Chi_Minh")
USE_TZ = True

DATABASES: dict[str, Any] = {}
if DATABASE_URL:
    # Behind PgBouncer, a cursor on the server would not outlive its transaction.
    DATABASES["default"] = dj_database_url.parse(
        DATABASE_URL, conn_health_checks=True, disable_server_side_cursors=True
    )
    DATABASES["default"]["OPTIONS"] = {
        # The pool's own retries back off for minutes. Giving up soon lets the next caller start afresh.
        "pool": {"min_size": 1, "max_size": 19, "timeout": 5, "reconnect_timeout": 1},
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "tcp_user_timeout": 15_000,
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "tienlen.sqlite3",
        "OPTIONS": {
            # SQLite has no row locks: a transaction takes the one write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL, so that an acknowledged move survives a power cut too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }

CHANNEL_LAYERS: dict[str, Any] = {}  # One process needs none.
# It holds the sign-in limits. Django's default of 300 entries would let a flood of names wipe them.
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2, "socket_keepalive": True}],
            # Pub/sub is one space for all of a server's databases.
            "prefix": f"asgi.{environment.redis_database()}.",
        },
    }
    CACHES["local"] = CACHES["default"]
    CACHES["default"] = {
        "BACKEND": "tienlen_site.cache.RedisOrLocalCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_connect_timeout": 2,
        "socket_timeout": 10,
        "socket_keepalive": True,
    }
    if REDIS_URL.startswith("rediss:"):  # Otherwise Celery takes any certificate. The URL's own options win.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
else:
    CELERY_BROKER_TRANSPORT = "tienlen_site.patches.memory_broker:Transport"

CELERY_TIMEZONE = "UTC"  # Every schedule is an interval, which daylight saving must not stretch.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ROUTES = {"slow.*": {"queue": "slow"}}  # Whatever can take seconds is named so.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # By default a worker gives up on Redis after 100 tries.
CELERY_BROKER_CHANNEL_ERROR_RETRY = True  # By default a worker ends when Redis refuses a write.
# Tasks keep their connection; games.plumbing.database drops one that has failed.
CELERY_DB_REUSE_MAX = 10**9
CELERY_BEAT_SCHEDULER = "tienlen_site.patches.beat_scheduler:Scheduler"
# The features add their own: see games.registry.
CELERY_BEAT_SCHEDULE: dict[str, Any] = {
    # These only look whether their work is due: at once when beat starts, then every ten minutes.
    **{
        name: {
            "task": task,
            "schedule": 600,
            "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
            "options": {"expires": 600},
        }
        for name, task in (("backup", "slow.nightly_backup"), ("daily", "slow.daily_chores"))
    },
    "sweep": {"task": "games.sweep", "schedule": 1, "options": {"expires": 5}},
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "tienlen_site.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "tienlen_site": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
    },
}
