"""`python -m games.connect` against a real site."""

import asyncio
import json
import re
import shlex
import signal
import subprocess

import pytest

from games.connect.api import Site
from games.connect.failure import Failure
from games.connect.table_socket import TableSocket
from harness.client import Player, deal
from harness.server import free_port, wait_for
from tests.support.game import CHOPPING, FOUR_PAIRS, PLAIN
from tests.support.programs import ENVIRONMENT, PAGE, connecting, ending, new_bot_account, write_example

LONG_RUN = "3H 4C 5C 6C 7C 8C 9C 10C JC QC KC AH"


def from_the_page(naming, replacements):
    [commands] = [block for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL) if naming in block]
    for old, new in replacements.items():
        assert old in commands
        commands = commands.replace(old, new)
    return commands


def run_from_the_page(folder, naming, replacements):
    commands = from_the_page(naming, replacements)
    write_example(folder)
    return subprocess.run(commands, shell=True, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)


def test_the_pages_bot_is_measured_in_the_arena(tmp_path):
    done = run_from_the_page(tmp_path, "arena", {"--deals 50": "--deals 2"})
    assert done.returncode == 0 and "hands: 8 (2 deals)" in done.stdout, done.stderr


def test_the_pages_bot_plays_a_hand_whose_replay_opens_and_a_wrong_token_fails_clearly(site, tmp_path):
    owner, token = new_bot_account(site.url)
    address = {"http://127.0.0.1:8000": site.url, "--bots": "--seats 2 --bots"}
    wrong = run_from_the_page(tmp_path, "--bots", address)
    assert (wrong.returncode, wrong.stdout) == (1, "")
    assert (
        wrong.stderr == f"The token is wrong, or has been revoked. Make one at {site.url}/accounts/tokens/\n"
    )

    done = run_from_the_page(tmp_path, "--bots", address | {"tl_YOUR_TOKEN": token})
    assert done.returncode == 0, done.stderr
    net, hand_id = re.fullmatch(r"(?:won|lost), (\S+) cards: .*/hands/(\w+)/\n", done.stdout).groups()
    record = json.loads(Player(site.url).get(f"/hands/{hand_id}.json"))
    assert (record["result"]["net"][0], record["programs"]) == (int(net), [0])
    assert [step for step in record["timed_out"] if record["actions"][step][0] == 0] == []
    assert len(record["fairness"]["seeds"][0]) == 32
    assert json.loads(owner.get("/my-table.json"))["table"] is None


async def test_the_pages_bot_waits_for_its_author_who_plays_it_and_opens_the_replay(site, tmp_path):
    author, token = Player(site.url).sign_up(), new_bot_account(site.url)[1]
    code = author.open_table(
        programs="on"
    )  # It is public, as the form's is unless its author says otherwise.
    await author.connect(code)
    *_python, link, program = shlex.split(
        from_the_page("TABLE", {"TABLE_LINK": f"{site.url}/tables/{code}/"})
    )
    async with connecting(tmp_path, token, link, program=program) as process:
        waiting = await author.until(lambda state: state["seats"][1] and state["seats"][1]["ready"])
        assert waiting["seats"][0]["ready_by"] is None
        await author.do("ready")
        await author.until(lambda state: state["hand"])
        await author.play_out()
        line = await asyncio.wait_for(process.stdout.readline(), 60)
    assert author.name in author.get(line.decode().split()[-1].removeprefix(site.url))


async def hosted(site, cards=PLAIN, **fields):
    """A person at a table that allows programs, ready for a hand that they lead."""
    host = Player(site.url).sign_up()
    code = host.open_table(seats=2, private="on", instant_wins="off", **{"programs": "on"} | fields)
    site.set_deal(code, cards[:2], lead=0)
    await (await host.connect(code)).do("ready")
    return host, f"{site.url}/tables/{code}/"


async def move(player, cards):
    hand = (await player.until(lambda state: state["hand"] and state["hand"]["turn"] == state["you"]))["hand"]
    await player.do("play", hand=hand["id"], step=hand["step"], cards=cards)
    await player.until(lambda state: state["hand"]["step"] > hand["step"])


async def test_it_chops_out_of_turn_and_when_stopped_plays_the_hand_out_before_it_leaves(site, tmp_path):
    host, third = Player(site.url).sign_up(), Player(site.url).sign_up()
    code = host.open_table(seats=3, private="on", programs="on", instant_wins="off")
    site.set_deal(code, [CHOPPING[3], CHOPPING[0], CHOPPING[1]], lead=0)
    await (await third.connect(code)).do("sit")
    await host.connect(code)
    async with connecting(
        tmp_path, new_bot_account(site.url)[1], site.url, "--table", code.lower()
    ) as process:
        await host.until(lambda state: state["seats"][2])
        await host.do("ready")
        await third.do("ready")
        await move(host, "2H")
        chopped = await host.until(lambda state: state["hand"]["step"] == 2)
        assert chopped["hand"]["trick"][-1] == {"seat": 2, "cards": FOUR_PAIRS, "chop": True, "chain": 6}
        process.send_signal(signal.SIGINT)
        await host.until(lambda state: state["seats"][2]["leaving"])
        await third.do("leave")
        await host.do("leave")
        status, output, errors = await ending(process)
    assert status == 0 and re.fullmatch(r"won, \+\d+ cards, \+\d+ chips: \S+\n", output), errors


async def test_it_plays_by_the_house_rules_at_a_table_with_no_clock(site, tmp_path):
    terms = {"preset": "thirteen", "finish_on_two": "false", "chips": "off", "turn_seconds": 0}
    host, link = await hosted(site, ["3S 3C 3D 5S 5D 7S 7D 9S 9D JS JD KS AD", f"{LONG_RUN} 2H"], **terms)
    async with connecting(tmp_path, new_bot_account(site.url)[1], link, "--hands", "1") as process:
        await move(host, "3S 3C")
        await host.until(lambda state: state["hand"]["turn"] == 0)
        await host.do("leave")
        status, output, errors = await ending(process)
    # Its longest lead would be the whole run, but that would leave it with only the 2.
    assert status == 0 and output.startswith("won, +2 points"), errors


async def test_a_program_that_fails_in_a_hand_leaves_the_table_and_says_why(site, tmp_path):
    host, link = await hosted(site)
    cheat = "head -n 1 | python my_bot.py; read -r line; echo 2S"
    async with connecting(tmp_path, new_bot_account(site.url)[1], link, program=cheat) as process:
        await move(host, "3S")
        status, _output, errors = await ending(process)
    assert status == 3 and "answered '2S', which the rules refuse: not_your_cards" in errors
    await host.until(lambda state: state["seats"][1]["left"])


async def test_it_goes_back_to_its_hand_after_being_killed_and_ends_when_its_token_is_revoked(site, tmp_path):
    (host, link), (owner, token) = await hosted(site), new_bot_account(site.url)
    async with connecting(tmp_path, token, link):
        await host.until(lambda state: state["hand"])
    await move(host, "3S")
    async with connecting(tmp_path, token, site.url) as process:
        await host.until(lambda state: state["hand"]["last_action"]["action"] == "3C")
        revoke = re.search(r"/accounts/tokens/\d+/revoke/", owner.get("/accounts/tokens/"))[0]
        owner.post(revoke, form_at="/accounts/tokens/")
        status, _output, errors = await ending(process)
    assert status == 1 and "revoked" in errors


async def test_it_leaves_rather_than_get_ready_for_a_higher_stake(site, tmp_path):
    host, link = await hosted(site)
    await host.do("unready")
    async with connecting(tmp_path, new_bot_account(site.url)[1], link) as process:
        await host.until(lambda state: state["seats"][1] and state["seats"][1]["ready"])
        await host.do("set_terms", stake=1000)
        status, _output, errors = await ending(process)
    assert status == 1 and "The stake has risen from 100 to 1000" in errors
    await host.until(lambda state: state["seats"][1] is None)


async def test_each_obstacle_to_sitting_down_is_named(site, tmp_path):
    (host, link), token = await hosted(site, programs="off"), new_bot_account(site.url)[1]
    for own_token, address, cause in (
        (token, link, "This table does not allow programs"),
        (token, f"{site.url}/tables/NOSUCH/", "There is no table NOSUCH"),
        (token, f"http://127.0.0.1:{free_port()}", "Cannot reach"),
        (host.make_token(), link, "is not a bot account"),
        ("", link, "There is no token"),
    ):
        async with connecting(tmp_path, own_token, address) as process:
            status, _output, errors = await ending(process)
        assert status == 1 and cause in errors, errors


def test_it_gives_up_on_a_site_that_stays_away():
    socket = TableSocket(Site(f"http://127.0.0.1:{free_port()}", "tl_0"), "K7QX2M", retry_seconds=0.1)
    with pytest.raises(Failure, match="Gave up"):
        socket.send("sync")


async def test_given_an_events_link_it_enters_goes_to_its_table_and_withdraws_when_it_stops(site, tmp_path):
    people = [Player(site.url).sign_up() for _ in range(2)]
    organiser, (owner, token) = people[0], new_bot_account(site.url)
    link = organiser.post("/events/new/", name="Tết", rounds=2, hands=2, programs="on", instant_wins="off")
    page = link.removeprefix(site.url)
    for person in people:
        person.post(f"{page}join/", form_at=page)

    def as_seen_by(player):
        return json.loads(player.get(f"{page.rstrip('/')}.json"))["you"]

    async with connecting(tmp_path, token, link, "--hands", "1") as process:
        assert b"Entered" in await process.stderr.readline()
        organiser.post(f"{page}start/", form_at=page)
        for person in people:
            await person.connect(wait_for(lambda person=person: as_seen_by(person)["table"]))
        await organiser.until(lambda state: all(state["seats"]))
        await deal(people)
        await asyncio.gather(*(person.play_out() for person in people))
        status, output, errors = await ending(process)
    assert (status, output.count("/hands/")) == (0, 1), errors
    assert as_seen_by(owner)["status"] == "withdrawn"
