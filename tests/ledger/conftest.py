import pytest

from accounts.players import create_player
from ledger.accounts import wallet_id


@pytest.fixture
def wallets(db, settings):
    """Three wallets of 1,000 chips each."""
    settings.WELCOME_CHIPS = 1000
    return [wallet_id(create_player(name, None).pk) for name in ("an", "bình", "chi")]
