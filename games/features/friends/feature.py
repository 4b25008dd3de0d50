from django.utils.translation import gettext_lazy as _

from games.features.friends import friend_data, invitations, page_context
from games.features.friends.models import (
    Block,
    FirstFollow,
    Follow,
    FriendInvitation,
    HiddenPresence,
    Presence,
)
from games.features.friends.topics import FollowersTopic, FriendsTopic, OnlineFriendsTopic
from games.registry import Download, Feature

FEATURE = Feature(
    pruning={"invitations": invitations.clear_old},
    viewer_flags=[page_context.FOLLOWS_ANYONE, page_context.HAS_NEW_FOLLOWER],
    page_context=[page_context.friends],
    downloads=[
        Download(
            "friends",
            _("Friends"),
            _("Whom you follow and block, who follows you, and your latest invitations."),
            friend_data.friend_rows,
        )
    ],
    erased=[Follow, FirstFollow, Block, FriendInvitation, Presence, HiddenPresence],
    topics=[FriendsTopic, OnlineFriendsTopic, FollowersTopic],
)
