"""What one connection may cost a web process. docs/security.md states these."""

BODY_BYTES = 256 * 1024
PAGES_AT_ONCE = 6
DOWNLOADS_AT_ONCE = 2
REQUESTS_WAITING = 2000

HANDSHAKE_SECONDS = 60  # Daphne's 5 would turn a crowd away just before its turn, again and again.
UNREAD_BYTES = 512 * 1024  # sent to a socket whose client does not read
KERNEL_SEND_BYTES = 128 * 1024
COMMANDS_WAITING = 16
MESSAGE_FRAGMENTS = 1024
# A socket is read for at most this many frames, or twice as many kilobytes, in each round.
ROUND_FRAMES = 50
ROUND_SECONDS = 0.05
