"""An event's entrant: it asks where it sits, as a page does, and plays each table to its close."""

import asyncio
import itertools
import json
import time
import urllib.request

from harness.reconnecting import RETRY_SECONDS, ReconnectingSocket

_ids = itertools.count()


class Entrant:
    def __init__(self, urls, session, *, pause=0.0, poll=2.0):
        self.urls, self.session, self.pause, self.poll = urls, session, pause, poll
        self.acknowledged = []  # (hand, seat, action, command id)
        self.arrivals = {}  # by round: when its table's first state came

    def _status(self):
        for url in self.urls:
            request = urllib.request.Request(
                f"{url}/my-table.json", headers={"Cookie": f"sessionid={self.session}"}
            )
            try:
                with urllib.request.build_opener().open(request, timeout=20) as response:
                    return json.load(response)
            except OSError:
                pass
        return None

    async def take_part(self):
        """Until it is no longer expected."""
        while (status := await asyncio.to_thread(self._status)) is None or status["expected"]:
            if status and status["event"] and status["event"]["table"] == status["table"]:
                await self._play_at(status["table"])
            else:
                await asyncio.sleep(self.poll)

    def _note(self, state):
        self.arrivals.setdefault(state["table"]["event"]["round"], time.time())

    async def _play_at(self, code):
        line, version = ReconnectingSocket(self.urls, code, self.session, self._note), -1
        connected = asyncio.create_task(line.stay_connected())
        try:
            while True:
                await line.until(lambda seen=version: line.state and line.state["version"] > seen)
                if self._command(line.state):
                    await asyncio.sleep(self.pause)
                state, version = line.state, line.state["version"]
                if state["you"] is None:
                    return
                if command := self._command(state):
                    await self._insist(line, state["you"], command)
        finally:
            connected.cancel()

    def _command(self, state):
        hand, you = state["hand"], state["you"]
        if you is None:
            return None
        if state["seats"][you]["absent"]:
            return {"type": "stay"}
        if state["table"]["phase"] == "waiting":
            return None if state["seats"][you]["ready"] else {"type": "ready"}
        if hand["turn"] != you:
            return None
        cards = max(hand["plays"], key=lambda play: play.count(" "), default=None)
        move = {"type": "play", "cards": cards} if cards else {"type": "pass"}
        return move | {"hand": hand["id"], "step": hand["step"]}

    async def _insist(self, line, seat, command):
        command |= {"id": f"e{next(_ids)}"}
        while (reply := await line.send(command)) is None or reply.get("code") == "unavailable":
            await asyncio.sleep(RETRY_SECONDS)
        if reply["type"] == "ok" and "step" in command:
            self.acknowledged.append((command["hand"], seat, command.get("cards", "pass"), command["id"]))
