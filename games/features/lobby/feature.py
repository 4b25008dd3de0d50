from games.features.lobby import left_hands, offer
from games.features.lobby.models import UnreadResult
from games.features.lobby.topics import LobbyTopic
from games.pages.offers import Rank
from games.play import events
from games.registry import Feature

FEATURE = Feature(
    subscribers=[(events.HandSettled, left_hands.keep_results)],
    schedule={"games.gather": 2},
    viewer_flags=[left_hands.HAS_UNREAD_RESULT],
    erased=[UnreadResult],
    topics=[LobbyTopic],
    offers={Rank.RELIEF: offer.relief_chips, Rank.OWN_TABLE: offer.own_table},
)
