"""What each release stored, as a running site must show it."""

import csv
import json
import re
import urllib.error
import urllib.request
from contextlib import ExitStack

import pytest

from harness.client import PASSWORD, Player
from tests.browser.tables import Rival
from tests.support.releases import facts_of, records_of


def check_features(release, url):
    facts, visitor = facts_of(release), Player(url)
    _check_player(url, "Bình", facts["balances"], records_of(release))
    if release.name == "1.0":
        return
    [hand] = [record for record in records_of(release) if record["id"] == facts["places_hand"]]
    _check_settings(visitor, facts["settings"])
    _check_token(url, facts["token"], facts["me"])
    _check_hand_for_places(visitor, hand)
    _check_event(visitor, **facts["event"])
    _check_daily_try(visitor, **facts["daily"])
    _check_guest(url, hand, **facts["guest"])
    if release.name == "2.0":
        return
    leader = Player(url).resume(facts["leader_session"])
    _check_club(leader, visitor, **facts["club"])
    _check_event(leader, **facts["night"])
    _check_house_rules(leader, [one for one in records_of(release) if one["id"] in facts["house_rule_hands"]])
    _check_ladder(leader, **facts["ladder"])
    _check_review(leader, **facts["review"])
    _check_milestones(leader, facts["milestones"])


def _check_player(url, name, balances, records):
    player = Player(url)
    player.post("/accounts/login/", login=name.lower(), password=PASSWORD)
    balance = re.search(r'id="balance">([\d.]+)', player.get("/wallet/"))[1]
    assert int(balance.replace(".", "")) == balances[name]
    own = [record for record in records if name in record["names"]]
    exported = map(json.loads, player.get("/my-data/hands.jsonl").splitlines())
    assert [{key: now[key] for key in then} for now, then in zip(exported, own, strict=True)] == own != []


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


def _as_then(now, then):
    """Leaves out the keys that later releases have added."""
    if isinstance(then, dict):
        return {key: _as_then(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [_as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def _check_answer(player, path, then):
    assert _as_then(json.loads(player.get(path)), then) == then


def _check_club(leader, visitor, code, answer, first_season):
    _check_answer(leader, f"/clubs/{code}.json", answer)
    assert answer["season"]["number"] == 2 and answer["name"] in leader.get(f"/clubs/{code}/")
    rows = csv.reader(leader.get(f"/clubs/{code}/seasons/1/standings.csv").splitlines()[1:])
    for row, then in zip(rows, first_season, strict=True):
        assert set(map(str, then)) <= set(row)
    assert first_season[0][1] in leader.get(f"/clubs/{code}/seasons/1/")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        visitor.get(f"/clubs/{code}.json")


def _check_house_rules(player, hands):
    chosen = {rule for hand in hands for rule in hand["house_rules"].items()}
    assert chosen >= {("first_lead", "lowest"), ("instant_wins", "all"), ("instant_wins", "short")}
    assert chosen >= {("quad_chops_pair", False), ("finish_on_two", False), ("side_payments", False)}
    for hand in hands:
        _check_answer(player, f"/hands/{hand['id']}.json", hand)
        assert hand["names"][0] in player.get(f"/hands/{hand['id']}/")


def _check_ladder(player, answer, hand, step, cards):
    """The first rung is won, and the second waits in mid-hand."""
    _check_answer(player, "/ladder.json", answer)
    assert (answer["won"], answer["rung"]) == (1, 2)
    code = player.post("/ladder/", form_at="/practice/").split("/")[-2]
    with ExitStack() as sockets:
        state = Rival(player, code, sockets).state()
    assert [state["hand"][key] for key in ("id", "step", "cards")] == [hand, step, cards]
    assert state["sheet"]["hands"] == 1


def _check_review(player, hand, line, drill_step):
    _check_answer(player, f"/hands/{hand}/review/", {"status": "done", "review": line})
    drill = f"/practice/drills/{hand}/{drill_step}/"
    assert hand in player.get("/my-data/drills.csv") and f"{drill}move/" in player.get(drill)


def _check_milestones(player, hands):
    rows = player.get("/my-data/milestones.csv").splitlines()[1:]
    assert hands and [hand for hand in hands if sum(hand in row for row in rows) < hands.count(hand)] == []
