import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.features.events.models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_sheets_and_scorings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="misses",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="roster",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.features.events.models.new_event_code,
                        max_length=7,
                        unique=True,
                        verbose_name="Event code",
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("search_name", models.TextField()),
                ("rounds", models.PositiveSmallIntegerField(verbose_name="rounds")),
                ("hands", models.PositiveSmallIntegerField()),
                ("minutes", models.PositiveSmallIntegerField()),
                ("house_rules", models.JSONField(default=dict)),
                ("turn_seconds", models.PositiveSmallIntegerField()),
                ("listed", models.BooleanField(default=False, verbose_name="listed")),
                ("starts_at", models.DateTimeField(null=True)),
                ("weekly", models.BooleanField(default=False, verbose_name="weekly")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "phase",
                    models.CharField(
                        choices=[("open", "Open for entry"), ("playing", "Under way"), ("over", "Over")],
                        default="open",
                        max_length=8,
                        verbose_name="state",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("round_ends_at", models.FloatField(null=True)),
                ("paused", models.BooleanField(default=False)),
                ("ending", models.BooleanField(default=False)),
                ("ended_by_staff", models.BooleanField(default=False)),
                ("finished_at", models.DateTimeField(null=True)),
                ("due_at", models.FloatField(null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("in", "Playing"),
                            ("away", "Away"),
                            ("withdrawn", "Withdrawn"),
                            ("removed", "Removed"),
                        ],
                        default="in",
                        max_length=10,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("net", models.IntegerField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entrants",
                        to="games.event",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("net", models.IntegerField(default=0)),
                ("hands", models.PositiveSmallIntegerField(default=0)),
                ("wins", models.PositiveSmallIntegerField(default=0)),
                ("done", models.BooleanField(default=False)),
                ("forfeited", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairings",
                        to="games.entrant",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pairings", to="games.table"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="event_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "user"), name="entrant_once"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(fields=("entrant", "round"), name="paired_once"),
        ),
    ]
