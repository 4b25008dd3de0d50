"""Rating a hand inside its settlement's transaction."""

from django.db import connection

from games.features.ratings.arithmetic import NEWCOMER, Book, Change, Pair, Player
from games.models import Participant
from games.play import rating
from games.play.events import HandSettled
from games.play.table import Table
from games.plumbing import database


def rate_hand(table: Table, event: HandSettled) -> Table:
    """Returns the table showing the new ratings.

    The settlement holds every player's wallet, so two hands that share a player are rated one after the
    other, and their changes get ids in that order.
    """
    hand = event.hand
    if not (hand.terms.rated or hand.terms.ranked):
        return table
    users = {player.seat: player.user_id for player in hand.dealt_in if player.user_id}
    book = _read(sorted(users.values()))
    if hand.terms.ranked:  # The chip boards ask who was provisional before this hand.
        seats = [seat for seat, user in users.items() if book.players.get(user, NEWCOMER).provisional]
        Participant.objects.filter(hand=hand.id, seat__in=seats).update(provisional=True)
    if not hand.terms.rated or hand.result is None:
        return table
    changes = book.rate(users, hand.result.payments, hand.leavers)
    database.run_for_rows(_RATINGS, [(user, *own, own.provisional) for user, own in book.players.items()])
    if book.pairs:
        database.run_for_rows(_MEETINGS, [(*both, *pair) for both, pair in book.pairs.items()])
    database.run_for_rows(_CHANGES, [(hand.id, *change) for change in changes])
    return _showing(table, hand.id, book, changes)


def _read(user_ids: list[int]) -> Book:
    ids = ", ".join(["%s"] * len(user_ids))
    # This lock is only for waiting until a rebuild has ended.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    players = database.run(
        f"SELECT user_id, {', '.join(Player._fields)} FROM games_rating WHERE user_id IN ({ids}){lock}",
        user_ids,
    )
    pairs = database.run(
        f"SELECT first_id, second_id, {', '.join(Pair._fields)} FROM games_meeting"
        f" WHERE first_id IN ({ids}) AND second_id IN ({ids})",
        user_ids * 2,
    )
    return Book({row[0]: Player(*row[1:]) for row in players}, {row[:2]: Pair(*row[2:]) for row in pairs})


def _showing(table: Table, hand_id: str, book: Book, changes: list[Change]) -> Table:
    for seat in table.people_and_claims:
        if seat.person and (own := book.players.get(seat.person.id)):
            person = seat.person.but(rating=rating.shown(own.rating), provisional=own.provisional)
            table = table.with_seat(seat.but(person=person))
    if table.hand is None or table.hand.id != hand_id:
        return table
    by_seat = {change.seat: rating.shown_change(change.before, change.after) for change in changes}
    players = tuple(p and p.but(rating_change=by_seat[p.seat]) for p in table.hand.participants)
    return table.but(hand=table.hand.but(participants=players))


def _replacing(table: str, key: str, columns: tuple[str, ...]) -> str:
    return (
        f"INSERT INTO {table} ({key}, {', '.join(columns)}) VALUES {{rows}} ON CONFLICT ({key})"
        f" DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in columns)}"
    )


_RATINGS = _replacing("games_rating", "user_id", (*Player._fields, "provisional"))
_MEETINGS = _replacing("games_meeting", "first_id, second_id", Pair._fields)
_CHANGES = 'INSERT INTO games_ratingchange (hand_id, seat, user_id, number, "before", "after") VALUES {rows}'
