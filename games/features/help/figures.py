"""The numbers that help quotes. Each is read from the code or the setting that enforces it."""

from datetime import timedelta

from django.conf import settings

from accounts.amounts import format_amount
from accounts.guests import continue_links, guest_accounts
from accounts.own_site.models import SiteSettings
from games.features.chat.models import ChatMessage
from games.features.clubs import membership
from games.features.clubs.seasons import taking_in
from games.features.coach import drills, reports
from games.features.events import forms, organising, rounds
from games.features.friends import invitations
from games.features.milestones.deeds import DEEDS
from games.features.practice import puzzle_levels
from games.features.ratings import arithmetic
from games.play import leavers, rating, roster, rungs, series, table
from games.play.people import quick_bots
from games.store import opening

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


def of(site: SiteSettings) -> dict[str, int | str]:
    return {
        # The table.
        "bots_wait_seconds": quick_bots.WAIT_SECONDS,
        "turn_seconds": settings.TURN_SECONDS,
        # Guests and chips.
        "link_minutes": continue_links.MINUTES,
        "guest_days": settings.SIGN_IN_DAYS,
        "idle_guest_days": guest_accounts.NEVER_PLAYED_DAYS,
        "welcome": format_amount(site.welcome),
        "relief": format_amount(site.relief_chips),
        "cheapest_seat": format_amount(opening.CHEAPEST_SEAT),
        # Clubs, events and friends.
        "most_members": membership.MOST_MEMBERS,
        "most_clubs": membership.MOST_CLUBS,
        "sheet_days": taking_in.DAYS,
        "fewest_entrants": rounds.FEWEST,
        "most_entrants": rounds.MOST,
        "final_from_rounds": rounds.FINAL_FROM_ROUNDS,
        "most_rounds": organising.MOST_ROUNDS,
        "most_hands": forms.MOST_HANDS,
        "event_wait_seconds": roster.READY_SECONDS,
        "misses": table.MISSES_UNTIL_ABSENT,
        "night_wait_hours": timedelta(seconds=rounds.LATE_NIGHT_SECONDS) // HOUR,
        "invitation_minutes": invitations.LIFETIME // MINUTE,
        "chat_days": ChatMessage.KEPT_DAYS,
        # Playing alone.
        "daily_deals": series.DEALS,
        "rungs": rungs.TOP,
        "rung_hands": rungs.HANDS,
        "milestones": len(DEEDS),
        "habit_hands": reports.LEAST_HANDS,
        "drill_hours": drills.RETURNS_AFTER // HOUR,
        "top_level": puzzle_levels.TOP_LEVEL,
        # Ratings.
        "first_rating": rating.shown(rating.START),
        "rated_hands": arithmetic.HANDS_NEEDED,
        "rated_opponents": arithmetic.OPPONENTS_NEEDED,
        "most_from_one": rating.shown(arithmetic.MOST_FROM_ONE),
        "last_turns": leavers.LAST_TURNS,
    }
