"""Celery's Redis broker, changed so that a worker outlives Redis.

A worker that loses Redis drops its transport and then closes its channel again. If it held a task, kombu 5.7
then tries to put that back through the dropped transport, and the worker ends on an AttributeError.
"""

from kombu.transport import redis


class Channel(redis.Channel):
    def close(self) -> None:
        if self.connection is not None and self.connection.client is None:
            self.do_restore = False  # The sweep makes up for a lost task.
        else:
            super().close()


def install() -> None:
    """In place, since naming a transport of our own would change how the URL's scheme is read."""
    redis.Transport.Channel = Channel
