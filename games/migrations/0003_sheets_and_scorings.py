import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_policies_claims_and_times"),
        ("ledger", "0002_guards"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("scoring", models.CharField(max_length=20)),
                ("hand_count", models.PositiveIntegerField()),
                ("target", models.PositiveIntegerField(null=True)),
                ("over", models.BooleanField()),
                ("started_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SheetTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot_seat", models.PositiveSmallIntegerField(null=True)),
                ("net", models.IntegerField()),
                ("hands", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ("number",),
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="table",
            name="table_terms",
        ),
        migrations.AddField(
            model_name="participant",
            name="place",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="scoring",
            field=models.CharField(default="cards", max_length=20),
        ),
        migrations.AddField(
            model_name="rivalry",
            name="points",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="point_hands",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="points",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="host_in_line",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="rotates",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="sheet_target",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="chatmessage",
            name="seat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="hand",
            name="escrow",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="ledger.account",
            ),
        ),
        migrations.AddField(
            model_name="sheet",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="sheets", to="games.table"
            ),
        ),
        migrations.AddField(
            model_name="hand",
            name="sheet",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="hands", to="games.sheet"
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="sheet",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.sheet",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__gte", 2), ("size__lte", 4)), name="table_size"
            ),
        ),
        migrations.AddField(
            model_name="sheettotal",
            name="sheet",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="totals",
                to="games.sheet",
            ),
        ),
        migrations.AddField(
            model_name="sheettotal",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="sheettotal",
            index=models.Index(fields=["user", "id"], name="sheet_total_history"),
        ),
        migrations.AddConstraint(
            model_name="sheettotal",
            constraint=models.UniqueConstraint(fields=("sheet", "number"), name="sheet_total_once"),
        ),
    ]
