"""What one connection may cost a web process. docs/security.md states these."""

import socket
from contextlib import suppress
from typing import Any

BODY_BYTES = 256 * 1024
PAGES_AT_ONCE = 4
VISITORS_PAGES_AT_ONCE = 2  # for people who are not signed in
PASSWORDS_AT_ONCE = 1
DOWNLOADS_AT_ONCE = 8  # They read the database two at a time, and otherwise wait for their clients.
UNREAD_SECONDS = 60  # for which a download waits on a client that reads nothing
REQUESTS_WAITING = 2000

HANDSHAKE_SECONDS = 60  # Daphne's 5 would turn a crowd away just before its turn, again and again.
UNREAD_BYTES = 512 * 1024  # sent to a socket whose client does not read
KERNEL_SEND_BYTES = 128 * 1024
COMMANDS_WAITING = 16
MESSAGE_FRAGMENTS = 1024
# A socket is read for at most this many frames, or twice as many kilobytes, in each round.
ROUND_FRAMES = 50
ROUND_SECONDS = 0.05


def bound_kernel_buffer(transport: Any) -> None:
    with suppress(AttributeError, OSError):
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_SEND_BYTES)
