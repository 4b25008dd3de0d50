"""Beginning a try at a day's deals, or going back to it."""

from django.utils import timezone

from accounts.models import User
from games.daily import hard_bot
from games.models import DailyDeal, DailyTry, Phase
from games.models.daily import end_of
from games.play import series, staff
from games.play.people import parking, seating
from games.play.policy import Policy
from games.plumbing import database
from games.refusals import Refusal
from games.store import commands, facts, opening, writer


def seat(user_id: int, deal: DailyDeal) -> str | None:
    """The code of the player's table, at which they now sit. None if their try is over."""
    if deal.day > timezone.localdate():
        raise Refusal("no_such_table")
    return commands.sitting_down(user_id, lambda: _seat(user_id, deal))


def _seat(user_id: int, deal: DailyDeal) -> str | None:
    with database.writing():
        # A second tap waits here, and then finds the first one's try.
        User.objects.lock(user_id)
        own = DailyTry.objects.filter(user=user_id, deal=deal).select_related("table").first()
        if own is None:
            return _begin(user_id, deal)
        if own.finished_at or own.table.phase == Phase.CLOSED:
            return None
        with writer.editing(own.table.code, fresh=True) as edit:
            if edit.table.parked:
                edit.run(seating.take_seat, facts.sender(user_id))
                edit.run(staff.set_maintenance, facts.maintenance())
        return own.table.code


def _begin(user_id: int, deal: DailyDeal) -> str:
    opening.check_capacity()
    policy = Policy(private=True, series=series.Series(str(deal), user_id, end_of(deal.day).timestamp()))
    sender = facts.sender(user_id)
    terms = opening.fit_for(sender, opening.checked_terms(0, series.SEATS))
    table = opening.open_empty(terms, policy, hands=series.DEALS, server_seed=deal.server_seed)
    with writer.editing(table.code) as edit:
        edit.run(seating.take_seat, sender, series.PLAYER_SEAT)
        edit.run(parking.set_up)
        edit.run(staff.set_maintenance, facts.maintenance())
    DailyTry.objects.create(deal=deal, user_id=user_id, table_id=table.id)
    hard_bot.ask_for(deal)
    return table.code
