"""Who is online. Each web process keeps its own rows, which count for as long as it has a pulse.

A process writes only who has come or gone, so neither a change of page nor a move writes anything.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Set

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.features.friends import following
from games.features.friends.models import HiddenPresence, Presence
from games.models import Pulse
from games.plumbing import database, open_accounts, pulses


def _living_servers() -> QuerySet[Pulse, str]:
    return Pulse.objects.filter(at__gte=time.time() - pulses.GONE_SECONDS).values_list("name", flat=True)


def record(server: str, user_ids: Set[int]) -> None:
    """Makes these the server's players. It writes only if that is news, and then also clears dead servers."""
    own = Presence.objects.filter(server=server)
    recorded = set(own.values_list("user", flat=True))
    if recorded == user_ids:
        return
    with database.writing():
        own.filter(user__in=recorded - user_ids).delete()
        Presence.objects.bulk_create(Presence(user_id=new, server=server) for new in user_ids - recorded)
        Presence.objects.exclude(server__in=_living_servers()).exclude(server=server).delete()


def other_is_online() -> Exists:
    """A condition on a `Follow`. One who hides is never online."""
    present = Presence.objects.filter(user=OuterRef("other"), server__in=_living_servers())
    return Exists(present.exclude(user__in=HiddenPresence.objects.values("user")))


def online_friends(user_ids: Collection[int]) -> dict[int, list[str]]:
    """Their names, for each of these users who has any. One query answers for all."""
    rows = following.friendships().filter(other_is_online(), user__in=user_ids)
    names = defaultdict(list)
    for user_id, name in rows.order_by("other__search_name", "other").values_list("user", "other__username"):
        names[user_id].append(name)
    return dict(names)


def is_hidden(user_id: int) -> bool:
    return HiddenPresence.objects.filter(user=user_id).exists()


def set_hidden(user: User, hidden: bool) -> None:
    with database.writing():
        open_accounts.lock(user.pk)
        if hidden:
            HiddenPresence.objects.get_or_create(user=user)
        else:
            HiddenPresence.objects.filter(user=user).delete()
