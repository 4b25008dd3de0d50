"""Whether the one-process site's memory stays flat: `python -m benchmarks.memory`.

With a crowd of sockets open throughout, each round downloads a long history, opens and closes tables, loads
pages, and has a part of the crowd reconnect.
"""

import argparse
import asyncio
import tempfile
import urllib.request
from pathlib import Path

from benchmarks.load import servers, usage
from harness.client import Player, open_socket
from tienlen_site.process.startup import raise_open_file_limit

HANDS, DOWNLOADS, TABLES, PAGES = 2000, 5, 100, 200


def download(url: str, cookie: str) -> None:
    request = urllib.request.Request(f"{url}/my-data/hands.jsonl", headers={"Cookie": cookie})
    with urllib.request.urlopen(request) as response:
        assert response.read().count(b"\n") == HANDS


async def measure(server: servers.Server, rounds: int, sockets: int) -> None:
    url = server.urls[0]
    await server.call("harness.past.store_hands", HANDS, 1)
    cookie = f"sessionid={await server.call('harness.seeding.session_of', 'Người chơi 0')}"
    player = Player(url).sign_up()
    server.longest_collection()  # Starting up does not count.

    async def visitor():
        return await open_socket(url, "/ws/lobby/", cookie, max_queue=None, ping_interval=None)

    crowd = [await visitor() for _ in range(sockets)]
    print("round  resident (MB)  longest collection (CPU ms)")
    for number in range(rounds + 1):
        memory = usage.resident_bytes(server.webs.values()) / 1e6
        print(f"{number:>5}{memory:>15.0f}{1000 * server.longest_collection():>29.0f}", flush=True)
        if number == rounds:
            break
        for _ in range(DOWNLOADS):
            await asyncio.to_thread(download, url, cookie)
        for _ in range(TABLES):
            await player.connect(await asyncio.to_thread(player.open_table))
            await player.do("leave")
            await player.close()
        for _ in range(PAGES):
            await asyncio.to_thread(player.get, "/history/")
        for _ in range(sockets // 4):
            await crowd.pop(0).close()
            crowd.append(await visitor())


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--sockets", type=int, default=4000, help="in the crowd")
    options = parser.parse_args()
    raise_open_file_limit()
    with tempfile.TemporaryDirectory() as folder, servers.running("embedded", Path(folder), 1) as server:
        asyncio.run(measure(server, options.rounds, options.sockets))


if __name__ == "__main__":
    main()
