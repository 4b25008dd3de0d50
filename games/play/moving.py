"""A play or a pass: once, and only in the position that its maker saw."""

from games import rules
from games.play import kinds, turns
from games.play.commands import Sender, handle, own_seat
from games.play.hand import BOT_COMMAND, Hand
from games.play.table import Phase, Table
from games.protocol import commands
from games.refusals import Refusal


@handle.register
def move(command: commands.Move, table: Table, now: float, sender: Sender) -> Table:
    if _already_made(table.hand, sender.user_id, command):
        return table
    seat = own_seat(table, sender.user_id).number
    action = command.cards if isinstance(command, commands.Play) else rules.PASS
    _check_token(check_position(table, seat, command.hand, command.step, action), sender.by_token)
    return turns.apply(table, now, seat, action, command.id)


def bot_move(table: Table, now: float, seat: int, hand_id: str, step: int, action: str) -> Table:
    check_position(table, seat, hand_id, step, action)
    if kinds.of(table).is_paused(table):
        raise Refusal("stale")
    return turns.apply(table, now, seat, action, BOT_COMMAND)


def own_turn(table: Table, user_id: int, command: commands.Hint) -> tuple[Hand, int]:
    """The hand and the player's seat, if they are on turn in the position that they name."""
    if not kinds.of(table).gives_hints:
        raise Refusal("no_hints")
    seat = own_seat(table, user_id).number
    hand = check_position(table, seat, command.hand, command.step)
    if hand.position.turn != seat:
        raise Refusal("not_your_turn")
    return hand, seat


def own_hand(
    table: Table, user_id: int, command: commands.Position, by_token: bool = False
) -> tuple[Hand, int]:
    """The hand and the player's seat, if it stands at the position that they name."""
    seat = own_seat(table, user_id).number
    hand = check_position(table, seat, command.hand, command.step)
    _check_token(hand, by_token)
    return hand, seat


def _check_token(hand: Hand, by_token: bool) -> None:
    """A token cannot take over a rated hand. Making it unrated instead would let anyone cancel a loss."""
    if by_token and hand.terms.rated:
        raise Refusal("rated_hand")


def check_position(table: Table, seat: int, hand_id: str, step: int, action: str = rules.PASS) -> Hand:
    hand = table.hand
    if hand is None or hand.id != hand_id:
        raise Refusal("stale")
    playing, position = table.phase is Phase.PLAYING, hand.position
    if playing and not turns.is_live(table):
        raise Refusal("set_aside")
    if step != position.step and not (playing and _chops_the_same_pile(position, step, action)):
        raise Refusal("stale")
    if not playing:
        raise Refusal("hand_over")
    if hand.participants[seat] is None:
        raise Refusal("not_your_turn")
    # A last call runs out without a step, so a chop that just missed it still names the current one.
    missed = position.pile is None and position.turn != seat and _is_four_pairs(action)
    if missed and hand.record.replay().last_call:
        raise Refusal("stale")
    return hand


def _chops_the_same_pile(position: rules.Position, step: int, action: str) -> bool:
    return (
        position.pile is not None and position.pile_step <= step <= position.step and _is_four_pairs(action)
    )


def _is_four_pairs(action: str) -> bool:
    try:
        play = rules.combination(rules.parse_cards(action))
    except rules.BadCards:
        return False
    return play is not None and play.kind == rules.Kind.FOUR_PAIRS


def _already_made(hand: Hand | None, user_id: int, command: commands.Move) -> bool:
    if hand is None or hand.id != command.hand:
        return False
    for seat, text, command_id in hand.log:
        if command_id == command.id and (maker := hand.participants[seat]) and maker.user_id == user_id:
            check_is_repeat(command, text)
            return True
    return False


def check_is_repeat(command: commands.Move, made: str) -> None:
    """`made` has the command's id. If the command is another move, `ok` would say that it was made too."""
    try:
        cards = rules.parse_cards(command.cards) if isinstance(command, commands.Play) else 0
        is_same = made == (rules.format_cards(cards) or rules.PASS)
    except rules.BadCards:
        is_same = False
    if not is_same:
        raise Refusal("bad_message.used_id")
