import time
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    """A claim becomes a row of its own. One who holds a seat or several claims keeps the seat or the first."""
    database = schema_editor.connection
    seats = apps.get_model("games", "Seat").objects.using(database.alias)
    for bot in list(seats.filter(claimed_by__isnull=False).order_by("pk")):
        if not seats.filter(user=bot.claimed_by_id).exists():
            claim = {"user_id": bot.claimed_by_id, "claim": True, "offline_since": time.time()}
            seats.create(table_id=bot.table_id, number=bot.number, **claim)
    # Maintenance has a column of its own, which the sweep fills.
    tables = apps.get_model("games", "Table").objects.using(database.alias)
    tables.filter(notice__kind="maintenance").update(notice=None)
    database.check_constraints()  # PostgreSQL alters no table that has checks pending.


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("ledger", "0002_guards"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_once",
        ),
        migrations.AlterField(
            model_name="table",
            name="standing",
            field=models.BooleanField(db_column="standing", default=False, verbose_name="standing"),
        ),
        migrations.RenameField(
            model_name="table",
            old_name="standing",
            new_name="permanent",
        ),
        migrations.AddField(
            model_name="hand",
            name="damaged_log",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="min_stakes",
            field=models.PositiveSmallIntegerField(default=26),
        ),
        migrations.AddField(
            model_name="hand",
            name="seconds",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="wager_stakes",
            field=models.PositiveSmallIntegerField(default=200),
        ),
        migrations.AddField(
            model_name="seat",
            name="claim",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="quick",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="deal_at",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="gathering",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="gathers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="maintenance",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="next_deal",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="next_terms",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="resumed_at",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="set_aside",
            field=models.BooleanField(default=False, verbose_name="set aside"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(carry_over),
        migrations.RemoveField(model_name="seat", name="claimed_by"),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("chips__isnull", True)), fields=["user"], name="player_unsettled"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number", "claim"), name="seat_or_claim_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left", False)), fields=("user",), name="one_table_at_a_time"
            ),
        ),
        migrations.AlterModelTable("player", "games_player"),
        migrations.RenameModel("Player", "Participant"),
    ]
