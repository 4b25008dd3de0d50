"""Which part of the site answers each command."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from games import bots, rules
from games.bot_players import pool
from games.bots.reasons import reason_for
from games.chat import messages
from games.live import timing
from games.live.audience import Audience, Viewer
from games.live.threads import writers
from games.play import moving
from games.protocol import commands
from games.protocol.frames import Ok
from games.store import reading
from games.store.commands import carry_out


async def answer(command: commands.Command, viewer: Viewer, audience: Audience) -> Ok:
    code, user_id = audience.code, viewer.identity.user_id
    match command:
        case commands.TableCommand():
            started = time.monotonic()
            await audience.write(carry_out, code, user_id, command, audience.server)
            if isinstance(command, commands.Move):
                timing.moves.add(time.monotonic() - started)
        case commands.Chat():
            await writers.run(messages.say, code, user_id, command.text, command.phrase or "")
        case commands.Report():
            await writers.run(messages.report, code, user_id, command.message)
        case commands.Hint():
            hand, seat = moving.own_turn(await writers.run(reading.current, code), user_id, command)
            if hand.terms.rated:
                return _lowest_play(command.id, hand.position.legal_plays(seat))
            return await asyncio.to_thread(_hint, command.id, bots.position_of(hand.record, seat))
        case commands.Position():
            hand, seat = moving.own_hand(await writers.run(reading.current, code), user_id, command)
            return Ok(command.id, position=bots.position_of(hand.record, seat))
        case commands.Sync():
            if not await audience.refresh():
                await audience.show_to(viewer)
        case _:
            raise NotImplementedError(type(command))
    return Ok(command.id)


def _lowest_play(command_id: str, plays: Sequence[rules.Play]) -> Ok:
    """A rating is the player's own, so no bot helps."""
    return Ok(command_id, plays[0].text, "rated") if plays else Ok(command_id, rules.PASS, "nothing_beats")


def _hint(command_id: str, position: dict[str, Any]) -> Ok:
    cards = pool.ask("normal", position)
    return Ok(command_id, cards, reason_for(cards, position))
