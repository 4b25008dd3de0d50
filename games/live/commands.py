"""Which deed each command asks for."""

from games import rules
from games.live.parsing import Command
from games.services import chat, hosting, moving, seating


def carry_out(command: Command, code: str, user_id: int, server: str) -> None:
    fields = command.fields
    match command.type:
        case "play" | "pass":
            action = fields.get("cards", rules.PASS)
            moving.move(code, user_id, command.id, fields["hand"], fields["step"], action)
        case "sit":
            seating.sit(code, user_id, **fields, server=server)
        case "leave":
            seating.leave(code, user_id, **fields)
        case "stay":
            seating.stay(code, user_id)
        case "ready":
            seating.ready(code, user_id, **fields)
        case "start":
            hosting.start(code, user_id)
        case "add_bot":
            hosting.add_bot(code, user_id, **fields)
        case "remove":
            hosting.remove(code, user_id, **fields)
        case "chat":
            chat.say(code, user_id, **fields)
        case "report":
            chat.report(code, user_id, fields["message"])
        case other:
            raise NotImplementedError(other)
