import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0036_site_database_id"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FirstFollow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("is_news", models.BooleanField()),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(condition=models.Q(("is_news", True)), fields=["other"], name="follow_news")
                ],
                "constraints": [models.UniqueConstraint(fields=("user", "other"), name="first_follow_once")],
            },
        ),
        # Whoever follows somebody already is not news, even if they stop and begin again.
        migrations.RunSQL(
            "INSERT INTO games_firstfollow (user_id, other_id, created_at, is_news)"
            " SELECT user_id, other_id, created_at, FALSE FROM games_follow",
            migrations.RunSQL.noop,
        ),
    ]
