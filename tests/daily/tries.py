"""A player at the daily deal, with a chosen seed. Time stands at 10:00 on 4 January 2027."""

import secrets
from datetime import date

from django.test import Client

from games import bots, rules
from games.features.daily.models import DailyDeal, DailyTry
from games.play import clock, moving, series, turns
from games.play.people import presence
from games.store import settlement, table_queries, writer
from tests.support import send
from tests.support.game import make_user

TODAY = date(2027, 1, 4)
TO_MIDNIGHT = 14 * 3600


def seed(number):
    return f"{number:064x}"


def is_my_turn(table):
    return table.hand.position.turn == 0


def is_bots_turn(table):
    return table.hand.position.turn not in (0, None)


def fix_seed(server_seed, day=TODAY):
    return DailyDeal.objects.create(day=day, server_seed=server_seed)


def lowest_or_pass(position):
    return "pass" if position.pile else rules.format_cards(position.legal_plays(0)[0].cards)


def as_normal_bot(table):
    return bots.choose("normal", bots.position_of(table.hand.record, table.hand.position.turn))


class Try:
    def __init__(self, user=None, path="/daily/", client=None):
        self.user, self.client = user or make_user(), client or Client()
        self.client.force_login(self.user)
        self.code = self.tap(path).split("/")[2]
        self.online()

    def tap(self, path="/daily/"):
        return self.client.post(path).url

    def online(self, is_there=True):
        writer.change(self.code, presence.report, send.SERVER, [self.user.pk] if is_there else [])

    @property
    def table(self):
        return table_queries.current(self.code)

    @property
    def row(self):
        return DailyTry.objects.get(table__code=self.code)

    def ready(self, **fields):
        send.ready(self.code, self.user.pk, **fields)

    def move(self, action):
        hand = self.table.hand
        send.move(self.code, self.user.pk, secrets.token_hex(4), hand.id, hand.position.step, action)

    def play_until(self, stop=lambda table: False, *, late=False):
        """The player always passes. With `late`, the clock has to make every move of the bots.

        It is one transaction, which is many times quicker than one for each move.
        """
        with writer.editing(self.code) as edit:
            while turns.is_live(table := edit.table) and not stop(table):
                hand, turn = table.hand, table.hand.position.turn
                if turn == 0:
                    edit.run(turns.apply, 0, lowest_or_pass(hand.position), secrets.token_hex(4))
                elif late or turn is None:
                    edit.run(clock.tick, clock.SiteFacts(horizon=edit.now + 10))
                else:
                    edit.run(moving.bot_move, turn, hand.id, hand.position.step, as_normal_bot(table))

    def play(self, deals=series.DEALS, **how):
        for _ in range(deals):
            self.ready()
            self.play_until(**how)
            settlement.settle(self.code)
        return self
