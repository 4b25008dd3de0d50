"""What a person would do at the table, done for a program: sit, get ready, move and leave."""

import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass

from games import rules
from games.connect.failure import Failure
from games.connect.program import Program
from games.connect.table_socket import Frame, TableSocket

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
# The table moved on while the command was on its way, and a state that says how is coming.
OVERTAKEN = ("stale", "hand_in_play", "hand_over", "not_seated", "not_your_turn", "set_aside")


@dataclass
class Goal:
    hands: int | None = None  # still to play
    stopping: bool = False  # after the hand in play

    def count_hand(self) -> None:
        if self.hands is not None:
            self.hands -= 1
            self.stopping = self.stopping or self.hands <= 0


class Player:
    def __init__(self, socket: TableSocket, program: Program, name: str, goal: Goal, shares: bool) -> None:
        self.socket, self.program, self.name, self.goal = socket, program, name, goal
        self.shares = shares  # each hand's replay, with anyone who has its link
        self._leaving = False
        self._stake: int | None = None  # as it was on coming
        self._told: str | None = None  # the last hand whose end was reported
        self._answered: object = None  # the last position in which it moved, or chose not to chop

    def play(self, bots: str | None = None, fast: bool = False) -> None:
        """Until it is stopped, has played its hands, or the table closes. `bots` fills the free seats."""
        self.socket.send("sync")
        try:
            self._arrive(bots, fast)
            seen = None
            while self.socket.state["table"]["phase"] != "closed":
                if seen == (now := (self.socket.state["version"], self.goal.stopping)):
                    self.socket.listen(LOOK_SECONDS)
                    continue
                seen = now
                self._report()
                if self._leaving and not self._is_here():
                    return
                self._act()
            self._report()
            if not self._leaving:
                log.info("The table has closed.")
        except (Failure, KeyboardInterrupt):
            self._walk_out()
            raise

    def _arrive(self, bots: str | None, fast: bool) -> None:
        table, hand = self.socket.state["table"], self.socket.state["hand"]
        self._stake = table["stake"]
        self._told = hand["id"] if hand and _is_settled(self.socket.state) else None
        if not self._is_here():
            self._sit()
        elif self.socket.state["you"] is not None:
            self._command("stay")  # An earlier run may have asked to leave.
        if bots:
            self._command("add_bot", level=bots, fill=True, harmless="seat_taken")
        if fast:
            self._command("set_pace", fast=True, harmless="not_solo")

    def _is_here(self) -> bool:
        """Seated, in line, or waiting for a bot's seat."""
        state = self.socket.state
        claims = [seat["claimed_by"] for seat in state["seats"] if seat]
        seated = state["you"] is not None and not state["seats"][state["you"]]["left"]
        return seated or state["turn_in_line"] is not None or self.name in claims

    def _sit(self) -> None:
        reply = self.socket.send("join_line")
        self.socket.send("sync")
        table = self.socket.state["table"]
        if table["event"] and table["phase"] == "closed":  # Its round has just ended.
            return
        if reply["type"] == "error" and not self._is_here():  # A second try finds the first one's seat.
            raise Failure(f"{self.name} cannot sit at table {self.socket.code}. {reply['message']}")
        if self.socket.state["you"] is None:
            log.info("Waiting for a seat.")

    def _act(self) -> None:
        state = self.socket.state
        table, hand, you = state["table"], state["hand"], state["you"]
        if self.goal.stopping and not self._leaving:
            self._leaving = True
            self._command("leave", after_hand=True)
            self.socket.send("sync")
        elif not self._is_here():  # A long outage costs the seat.
            self._sit()
        elif you is None:
            return
        elif table["phase"] == "playing":
            if hand["turn"] == hand["seat"] == you or hand["plays"]:
                self._move(hand)
        elif table["phase"] == "waiting" and not (state["seats"][you]["ready"] or self._leaving):
            if self._stake is not None and table["stake"] > self._stake:
                raise Failure(f"The stake has risen from {self._stake} to {table['stake']}, so it left.")
            self._command("ready", seed=secrets.token_hex(16), commitment=table["commitment"])

    def _move(self, hand: Frame) -> None:
        where, on_turn = {"hand": hand["id"], "step": hand["step"]}, hand["turn"] == hand["seat"]
        if self._answered == (where, on_turn) or not (told := self._command("position", **where)):
            return
        answer = self.program.ask(told["position"])
        if answer != rules.PASS:
            done = self._command("play", cards=answer, **where)
        else:
            done = self._command("pass", **where) if on_turn else told
        self._answered = (where, on_turn) if done else None

    def _command(self, kind: str, harmless: str = "", **fields: object) -> Frame | None:
        """Its `ok`, or None if it came too late."""
        reply = self.socket.send(kind, **fields)
        if reply["type"] == "ok":
            return reply
        if reply["code"] in (*OVERTAKEN, harmless):
            return None
        raise Failure(f"The table refused `{kind}`: {reply['message']}")

    def _report(self) -> None:
        hand = self.socket.state["hand"]
        if not (hand and _is_settled(self.socket.state) and self.name in hand["names"]):
            return
        if hand["id"] == self._told:
            return
        self._told, seat, result = hand["id"], hand["names"].index(self.name), hand["result"]
        outcome = "voided"
        if result:
            unit = rules.scoring_of(rules.HouseRules.from_json(hand["house_rules"])).unit
            behind = f"place {result['places'][seat]}" if result.get("places") else "lost"
            outcome = f"{'won' if result['winner'] == seat else behind}, {result['net'][seat]:+} {unit}"
            outcome += f", {result['chips'][seat]:+} chips" if hand["stake"] else ""
        if self.shares:
            self._share(hand["id"])
        print(f"{outcome}: {self.socket.site.url}/hands/{hand['id']}/", flush=True)
        self.goal.count_hand()

    def _share(self, hand_id: str) -> None:
        try:
            self.socket.site.share(hand_id)
        except Failure as failure:  # This is no reason to leave the table.
            log.warning("This hand could not be shared. %s", failure)

    def _walk_out(self) -> None:
        """One try, so that the others need not wait for each of its turns to run out."""
        self.socket.retry_seconds = 0
        with suppress(Failure):
            self.socket.send("leave")


def _is_settled(state: Frame) -> bool:
    return state["table"]["phase"] in ("waiting", "closed")
