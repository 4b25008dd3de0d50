"""Daphne's HTTP request, with bounds. Its own stores a body of any size before Django sees the request."""

from daphne.http_protocol import WebRequest
from daphne.server import twisted_loop

from tienlen_site.web import limits

_REASON = b"A request may carry at most %d bytes.\n" % limits.BODY_BYTES
_REFUSAL = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
    b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%s" % (len(_REASON), _REASON)
)
LINGER_SECONDS = 2


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _size = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # in memory, since it is small
        if length and length > limits.BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        if self._size > limits.BODY_BYTES:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
        elif self.channel._waitingForTransport:  # It asks for more without reading the last answer.
            self.channel.transport.abortConnection()
        else:
            self._parsePOSTFormSubmission = False  # Django does that, off the event loop.
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        if not self._refused:
            self._refused, self.path = True, b""
            self.channel.transport.write(_REFUSAL)
            # Not at once: closing with unread data resets the connection, and the answer is lost.
            twisted_loop.call_later(LINGER_SECONDS, self.channel.transport.abortConnection)
