"""What releases from 2.0 on store beside hands for chips, as a running site must show it."""

import json
import urllib.request

from harness.client import PASSWORD, Player
from tests.support.releases import facts_of, records_of


def check_features(release, url):
    if release.name == "1.0":
        return
    facts, visitor = facts_of(release), Player(url)
    [hand] = [record for record in records_of(release) if record["id"] == facts["places_hand"]]
    _check_settings(visitor, facts["settings"])
    _check_token(url, facts["token"], facts["me"])
    _check_hand_for_places(visitor, hand)
    _check_event(visitor, **facts["event"])
    _check_daily_try(visitor, **facts["daily"])
    _check_guest(url, hand, **facts["guest"])


def _check_settings(visitor, settings):
    page = visitor.get("/about/")
    assert [text for text in settings.values() if text not in page] == []


def _check_token(url, token, owner):
    request = urllib.request.Request(f"{url}/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    with urllib.request.urlopen(request, timeout=60) as response:
        assert json.load(response).items() >= owner.items()


def _check_hand_for_places(visitor, hand):
    assert hand["result"]["places"] and hand["programs"]
    assert json.loads(visitor.get(f"/hands/{hand['id']}.json")).items() >= hand.items()
    assert hand["names"][0] in visitor.get(f"/hands/{hand['id']}/")


def _check_event(visitor, code, standings):
    event, page = json.loads(visitor.get(f"/events/{code}.json")), visitor.get(f"/events/{code}/")
    assert event["phase"] == "over"
    assert {row["name"]: [row["place"], row["net"]] for row in event["standings"]} == standings
    assert [name for name in standings if name not in page] == []


def _check_daily_try(visitor, day, name, net):
    assert json.loads(visitor.get(f"/daily/{day}.json"))["board"] == [{"place": 1, "name": name, "net": net}]


def _check_guest(url, hand, name, session):
    """Their cookie is all that they have. With it they add a password, and keep their hand."""
    guest = Player(url).resume(session)
    assert "/accounts/" not in guest.post("/accounts/keep/", password1=PASSWORD)
    elsewhere = Player(url)
    elsewhere.post("/accounts/login/", login=name, password=PASSWORD)
    assert 'id="balance">50.000' in elsewhere.get("/wallet/")
    assert json.loads(elsewhere.get("/my-data/hands.jsonl")).items() >= hand.items()
