from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0006_events"),
    ]

    operations = [
        migrations.AlterField(
            model_name="staffaction",
            name="action",
            field=models.CharField(
                choices=[
                    ("open_table", "Open a standing table"),
                    ("change_table", "Change the table"),
                    ("remove_player", "Remove from the table"),
                    ("close_table", "Close the table"),
                    ("void_hand", "Void the hand"),
                    ("schedule_event", "Schedule an event"),
                    ("end_event", "End the event"),
                    ("start_maintenance", "Start maintenance"),
                    ("end_maintenance", "End maintenance"),
                    ("grant", "Grant chips"),
                    ("deduct", "Deduct chips"),
                    ("reverse", "Reverse the posting"),
                    ("suspend", "Suspend"),
                    ("unsuspend", "Lift the suspension"),
                    ("ban", "Ban"),
                    ("unban", "Lift the ban"),
                    ("mute", "Mute"),
                    ("unmute", "Unmute"),
                    ("off_boards", "Take off the boards"),
                    ("on_boards", "Put back on the boards"),
                    ("reset_link", "Issue a password-reset link"),
                    ("withdraw_link", "Withdraw the reset link"),
                    ("reset_two_factor", "Reset two-factor sign-in"),
                    ("rename", "Rename"),
                    ("uphold_report", "Mute the author"),
                    ("dismiss_report", "Dismiss the report"),
                    ("set_roles", "Set roles"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
    ]
