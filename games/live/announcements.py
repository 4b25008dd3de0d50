"""Tells the sockets that asked for it when the operator's announcement changes."""

from accounts.own_site.models import SiteSettings
from games.live.audience import Viewer
from games.live.threads import readers
from games.protocol.frames import Announcement

LOOK_SECONDS = 1


def _current() -> Announcement:
    found = SiteSettings.objects.values_list("announcement_number", "announcement").first()
    return Announcement(*found) if found else Announcement(0, "")


class Announcements:
    def __init__(self) -> None:
        self.told: dict[Viewer, str] = {}  # the number that each has, as its address gave it

    async def announce(self) -> None:
        # Whoever comes during the read may have a newer one, so they wait for the next.
        if viewers := tuple(self.told):
            frame = await readers.run(_current)
            number = str(frame.number)
            for viewer in viewers:
                if self.told.get(viewer, number) != number:
                    self.told[viewer] = number
                    await viewer.send_frame(frame)
