from django.http import HttpRequest

from games.pages import viewer
from games.registry import ViewerFlag

FOLLOWS_ANYONE = ViewerFlag("SELECT 1 FROM games_follow WHERE user_id = {user}")
HAS_NEW_FOLLOWER = ViewerFlag("""
    SELECT 1 FROM games_firstfollow n
        JOIN games_follow f ON f.user_id = n.user_id AND f.other_id = n.other_id
        JOIN accounts_user u ON u.id = n.user_id
    WHERE n.other_id = {user} AND n.is_news AND u.is_active AND NOT (u.is_muted OR u.is_suspended)
""")


def friends(request: HttpRequest) -> dict[str, object]:
    """Only the pages of one who follows anyone show friends, and listen for them."""
    return {
        "follows_anyone": lambda: FOLLOWS_ANYONE in viewer.of(request).flags,
        "dot_on_community": lambda: HAS_NEW_FOLLOWER in viewer.of(request).flags,
    }
