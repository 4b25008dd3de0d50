"""Whatever a release stored opens whole in this version."""

import json
import re

import pytest

from games import rules
from harness.client import PASSWORD, Player
from harness.server import wait_for
from tests.releases.features import check_features
from tests.support.releases import RELEASES, copy_of, facts_of, records_of

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_its_records_get_the_same_results_and_still_verify(release):
    assert len(records_of(release)) > 10
    for record in records_of(release):
        assert rules.referee(record) == (record["result"] or {"winner": None})
        rules.verify_deal(rules.Record.from_json(record))


def test_its_database_migrates_audits_and_serves(release, tmp_path):
    site, facts = copy_of(release, tmp_path), facts_of(release)
    assert site.manage("migrate").returncode == 0
    assert site.manage("audit_ledger").stdout == facts["audit"]
    with site:
        player = Player(site.url, "bình")
        player.post("/accounts/login/", login=player.name, password=PASSWORD)
        balance = re.search(r'id="balance">([\d.]+)', player.get("/wallet/"))[1]
        assert int(balance.replace(".", "")) == facts["balances"]["Bình"]
        own = [record for record in records_of(release) if "Bình" in record["names"]]
        exported = map(json.loads, player.get("/my-data/hands.jsonl").splitlines())
        assert [{key: now[key] for key in then} for now, then in zip(exported, own, strict=True)] == own
        check_features(release, site.url)
        unsettled = "SELECT finished_at FROM games_hand WHERE settled_at IS NULL"
        wait_for(lambda: site.sql(unsettled) == [(None,)], what="all but the hand in play to be paid")
    assert site.manage("audit_ledger").returncode == 0
