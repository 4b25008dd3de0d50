"""Rows that release 1.0 could have stored, but which its data lacks. They share one slow upgrade."""

import json

import pytest

from tests.support.releases import RELEASES, copy_of


def add_claims_and_notices(site):
    [(user_id,)] = site.sql("SELECT id FROM accounts_user WHERE username = 'An'")
    site.sql(
        "UPDATE games_seat SET bot = 'easy', user_id = NULL, claimed_by_id = ? WHERE number = 1", user_id
    )
    site.sql("UPDATE games_table SET notice = ?", json.dumps({"kind": "maintenance"}))
    return user_id


def add_a_leaver(site):
    [(hand_id, log, result)] = site.sql(
        "SELECT id, log, result FROM games_hand WHERE ranked AND house_rules = '{}' AND result IS NOT NULL"
        " AND settled_at IS NOT NULL AND log != '[]' ORDER BY settled_at LIMIT 1"
    )
    log, winner = json.loads(log), json.loads(result)["winner"]
    leaver = next(seat for seat, _, _ in log if seat != winner)
    log = [[seat, action, None if seat == leaver else command] for seat, action, command in log]
    site.sql("UPDATE games_hand SET log = ? WHERE id = ?", json.dumps(log), hand_id)
    return hand_id, winner, leaver


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = copy_of(RELEASES[0], tmp_path_factory.mktemp("upgraded"))
    site.claimer, site.left_hand = add_claims_and_notices(site), add_a_leaver(site)
    assert site.manage("migrate").returncode == 0
    return site


def test_a_claim_becomes_a_row_of_its_own_and_a_second_one_goes(site):
    assert site.sql("SELECT user_id, number FROM games_seat WHERE claim") == [(site.claimer, 1)]
    assert site.sql("SELECT DISTINCT notice FROM games_table") == [(None,)]


def test_hands_are_rated_and_a_leaver_is_found_by_their_time_outs(site):
    hand_id, winner, leaver = site.left_hand
    changes = dict(
        site.sql('SELECT seat, "after" - "before" FROM games_ratingchange WHERE hand_id = ?', hand_id)
    )
    assert changes[leaver] < 0 == changes[winner]
    assert site.sql("SELECT seat FROM games_player WHERE hand_id = ? AND from_leavers > 0", hand_id) == [
        (winner,)
    ]
    assert site.manage("audit_ledger").returncode == 0

    rated = site.sql("SELECT * FROM games_rating ORDER BY user_id")
    for table in ("rating", "ratingchange", "meeting"):  # as if killed after the last migration
        site.sql(f"DELETE FROM games_{table}")
    site.sql("UPDATE games_table SET due_at = NULL")  # so that the clock settles no further hand
    with site:
        assert site.sql("SELECT * FROM games_rating ORDER BY user_id") == rated != []
