"""Whether a site's memory stays flat while tables open and close: `python -m benchmarks.memory`.

At each table two people and a bot are dealt a hand. The people chat, move and leave, and it is settled.
A crowd of sockets is open throughout. Each round also downloads a long history, loads pages, signs new
players up, and has a part of the crowd reconnect.
"""

import argparse
import asyncio
import tempfile
import urllib.request
from pathlib import Path

from benchmarks.load import servers, usage
from harness.client import Player, open_socket
from harness.server import wait_for
from tienlen_site.process.startup import raise_open_file_limit

HANDS, DOWNLOADS, PAGES = 2000, 2, 50
STEPS = 5  # of each hand, before the people leave it
TABLES_A_PAIR = 10
STILL_OPEN = "SELECT count(*) FROM games_table WHERE closed_at IS NULL"


def download(url: str, cookie: str) -> None:
    request = urllib.request.Request(f"{url}/my-data/hands.jsonl", headers={"Cookie": cookie})
    with urllib.request.urlopen(request) as response:
        assert response.read().count(b"\n") == HANDS


async def talk_and_move(player: Player) -> None:
    def is_done(state):
        return state["hand"]["step"] >= STEPS or state["hand"]["turn"] is None

    # Ready lapses if the server stalls for long, as on a busy machine.
    while not (state := await player.until(lambda s: s["hand"] or not s["seats"][s["you"]]["ready"]))["hand"]:
        await player.send("ready")
        await player.until(lambda s, version=state["version"]: s["version"] > version)
    await player.do("chat", text="Chúc may mắn!")
    while not is_done(state := await player.until(lambda s: is_done(s) or s["hand"]["turn"] == s["you"])):
        await player.do(**player.simple_move())
        await player.until(lambda s, step=state["hand"]["step"]: s["hand"]["step"] > step)


async def use_a_table(pair: list[Player]) -> None:
    host, friend = pair
    code = await asyncio.to_thread(host.open_table, stake=10, seats=3, instant_wins="off")
    for player in pair:
        await player.connect(code)
    await friend.do("sit")
    await friend.until(lambda state: state["you"] is not None)
    await host.do("add_bot")
    await asyncio.gather(*map(talk_and_move, pair))
    for player in pair:
        await player.do("leave")
        await player.close()


async def use_tables(url: str, count: int, at_once: int) -> None:
    numbers = iter(range(count))

    async def one_after_another() -> None:
        for own, _ in enumerate(numbers):
            if own % TABLES_A_PAIR == 0:
                pair = [await asyncio.to_thread(Player(url).sign_up) for _ in range(2)]
            await use_a_table(pair)

    await asyncio.gather(*(one_after_another() for _ in range(at_once)))


async def measure(server: servers.Server, options: argparse.Namespace) -> None:
    url, each = server.urls[0], options.tables // options.rounds
    await server.call("harness.past.store_hands", HANDS, 1)
    cookie = f"sessionid={await server.call('harness.seeding.session_of', 'Người chơi 0')}"
    reader, open_before = Player(url).sign_up(), server.site.sql(STILL_OPEN)
    server.longest_collection()  # Starting up does not count.

    async def visitor():
        return await open_socket(url, "/ws/lobby/", cookie, max_queue=None, ping_interval=None)

    async def read_lobby(socket):
        async for _ in socket:
            pass

    async def crowd_member():
        socket = await visitor()
        return socket, asyncio.create_task(read_lobby(socket))

    crowd, sizes = [await crowd_member() for _ in range(options.sockets)], []
    print("tables closed  resident (MB)  longest collection (CPU ms)")
    for number in range(options.rounds + 1):
        sizes.append(usage.resident_bytes(server.pids.values()) / 1e6)
        print(f"{number * each:>13}{sizes[-1]:>15.1f}{1000 * server.longest_collection():>29.0f}", flush=True)
        if number == options.rounds:
            break
        for _ in range(DOWNLOADS):
            await asyncio.to_thread(download, url, cookie)
        await use_tables(url, each, options.at_once)
        for _ in range(PAGES):
            await asyncio.to_thread(reader.get, "/history/")
        for _ in range(options.sockets // 4):
            await crowd.pop(0)[0].close()
            crowd.append(await crowd_member())
        await asyncio.to_thread(
            wait_for, lambda: server.site.sql(STILL_OPEN) == open_before, 120, "the tables to close"
        )
    half = options.rounds // 2
    growth, tables = sizes[-1] - sizes[half], (options.rounds - half) * each
    print(f"Over the last {tables} tables: {growth:+.1f} MB, or {1000 * growth / tables:+.1f} KB a table.")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--mode", choices=["embedded", "stack"], default="embedded")
    parser.add_argument("--tables", type=int, default=5000, help="in all")
    parser.add_argument("--at-once", type=int, default=25, help="tables")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--sockets", type=int, default=200, help="in the crowd")
    options = parser.parse_args()
    if not 0 < options.rounds <= options.tables:
        parser.error("--rounds must be from 1 to --tables")
    raise_open_file_limit()
    with tempfile.TemporaryDirectory() as folder, servers.running(options.mode, Path(folder), 1) as server:
        asyncio.run(measure(server, options))


if __name__ == "__main__":
    main()
