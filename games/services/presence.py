"""Which seated players have a socket open, and on which web process."""

from collections.abc import Collection, Sequence

from games.services import database, snapshots, writer

BATCH = 500


def report(
    code: str, server: str, connected: Collection[int], arrived: int | None = None
) -> snapshots.Snapshot:
    """Records who is `connected` to this table through `server`, and returns the table as it then stands.

    A player with sockets on two processes is on record with the one that they last `arrived` at. When
    that one reports them gone, the other sees them offline and reports them again.
    """
    with writer.editing(code) as room:
        for seat in room.people:
            if seat.user_id in connected:
                if not seat.server or seat.user_id == arrived:
                    seat.server, seat.offline_since = server, None
            elif seat.server == server:
                seat.server, seat.offline_since = "", room.now
    return room.shown or current(code)


def current(code: str) -> snapshots.Snapshot:
    with writer.reading(code) as room:
        return snapshots.take(room)


def versions(codes: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(codes), BATCH):
        batch = codes[start : start + BATCH]
        marks = ", ".join(["%s"] * len(batch))
        found.update(database.run(f"SELECT code, version FROM games_table WHERE code IN ({marks})", batch))
    return found
