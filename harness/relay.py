"""A relay on loopback, whose line can go silent without closing, as a phone's does in a lift."""

import asyncio
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Clients use `url` in place of the site's. It has its own thread, so any test can use it."""

    def __init__(self, site_url):
        self._site = urlsplit(site_url)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._gates = {}  # for each connection, an event that is set while it is forwarded
        self._forgotten = []  # gates that stay shut, kept so that the tasks at them are not collected
        self._silent = False
        self.delay = 0  # seconds added to whatever passes, each way

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def go_silent(self):
        """Nothing passes, and new connections get no answer."""
        self._run(self._switch(silent=True))

    def come_back(self, *, same_network=True):
        """On another network, the connections that were made until now stay silent for ever."""
        self._run(self._switch(silent=False, forget=not same_network))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _switch(self, silent, forget=False):
        self._silent = silent
        if forget:
            self._forgotten += self._gates.values()
            self._gates.clear()
        for gate in self._gates.values():
            gate.clear() if silent else gate.set()

    async def _close(self):
        self._server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _connect(self, from_client, to_client):
        gate = self._gates[to_client] = asyncio.Event()
        if not self._silent:
            gate.set()
        to_site = None
        with suppress(OSError, asyncio.CancelledError):
            await gate.wait()
            from_site, to_site = await asyncio.open_connection(self._site.hostname, self._site.port)
            await asyncio.gather(
                self._pump(from_client, to_site, gate), self._pump(from_site, to_client, gate)
            )
        self._gates.pop(to_client, None)
        for writer in filter(None, (to_client, to_site)):
            writer.close()

    async def _pump(self, reader, writer, gate):
        with suppress(OSError):
            while data := await reader.read(65536):
                await asyncio.sleep(self.delay)
                await gate.wait()
                writer.write(data)
                await writer.drain()
        await gate.wait()  # A silent line does not pass on a close either.
        writer.close()
