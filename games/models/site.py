"""Facts about the whole site: the maintenance switch, and which processes are alive."""

from django.db import models


class Site(models.Model):
    """At most one row."""

    maintenance = models.BooleanField(default=False)
    notice = models.CharField(max_length=500, blank=True)
    audited_at = models.DateTimeField(null=True)
    audit_problems = models.PositiveIntegerField(default=0)
    chores_at = models.DateTimeField(null=True)  # when the last daily chores that finished began
    # On PostgreSQL, the database that the site last ran on. Another one means that a dump was restored.
    database_id = models.CharField(max_length=64, default="", db_default="")

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Pulse(models.Model):
    """When the clock, or one web process, last reached the database."""

    CLOCK = "clock"

    name = models.CharField(primary_key=True, max_length=32)
    at = models.FloatField()
    # A web process: when it last started or recovered. The clock: when it last gave time back.
    resumed_at = models.FloatField(default=0)
    lag = models.FloatField(default=0)  # seconds: how long commands wait, or how late the last sweep was
    # In seconds, at `at`: how long its oldest command had waited.
    # For the clock, it is how long every web process had been silent.
    behind = models.FloatField(db_default=0)
    outage = models.FloatField(db_default=0)  # only the clock's: how many seconds the last one lasted
    long_outage_at = models.FloatField(db_default=0)  # only the clock's: when the last long one ended
    sockets = models.PositiveIntegerField(default=0)
    players = models.PositiveIntegerField(default=0)
    moves = models.JSONField(default=dict)  # how long they took: see games.live.timing


class Tally(models.Model):
    """How often something has happened, for the metrics."""

    name = models.CharField(primary_key=True, max_length=32)
    count = models.PositiveBigIntegerField(default=0)
