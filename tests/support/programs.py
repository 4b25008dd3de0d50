"""`python -m games.connect` as its user runs it, and a line to the site that can be cut."""

import asyncio
import json
import os
import re
import sys
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

from harness.client import PASSWORD, Player
from harness.server import ROOT

PAGE = (ROOT / "docs" / "your-own-bot.md").read_text()
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"} | {
    "PYTHONPATH": str(ROOT),
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
}
EXAMPLE = "python my_bot.py"


def write_example(folder):
    code, _client = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (folder / "my_bot.py").write_text(code)


def new_bot_account(url):
    """Its owner's browser, and a token."""
    owner = Player(url).sign_up()
    owner.post("/accounts/bot/", password=PASSWORD)
    return owner, owner.make_token()


@asynccontextmanager
async def connecting(folder, token, address, *options, program=EXAMPLE):
    write_example(folder)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "games.connect", address, program, *options),
        cwd=folder,
        env=ENVIRONMENT | {"TIENLEN_TOKEN": token},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def ending(process):
    """Its exit status, its output, and its standard error."""
    output, errors = await asyncio.wait_for(process.communicate(), 120)
    assert b"Traceback" not in errors, errors.decode()
    return process.returncode, output.decode(), errors.decode()


class BadLine:
    """Leads to one web process. It breaks as the first play is answered, and then leads to another."""

    def __init__(self, first_url, then_url):
        self.ports = [urlsplit(first_url).port, urlsplit(then_url).port]
        self.play_ids = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._server.close()

    async def _relay(self, from_client, to_client):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.ports[bool(self.play_ids)])
        pumps = [self._up(from_client, to_site), self._down(from_site, to_client)]
        tasks = [asyncio.create_task(pump) for pump in pumps]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        to_site.close()
        to_client.close()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _up(self, reader, writer):
        writer.write(head := await reader.readuntil(b"\r\n\r\n"))
        while b"/ws/" not in head and (data := await reader.read(65536)):
            writer.write(data)
        while True:  # A client's frames are masked: RFC 6455, section 5.2.
            start = await reader.readexactly(2)
            extra = await reader.readexactly(2 if start[1] & 127 == 126 else 0)
            mask = await reader.readexactly(4)
            masked = await reader.readexactly(int.from_bytes(extra) or start[1] & 127)
            text = bytes(byte ^ key for byte, key in zip(masked, cycle(mask)))
            if b'"type": "play"' in text:
                self.play_ids.append(json.loads(text)["id"])
            writer.write(start + extra + mask + masked)

    async def _down(self, reader, writer):
        while data := await reader.read(65536):
            if len(self.play_ids) == 1 and self.play_ids[0].encode() in data:
                return
            writer.write(data)
