import json

from playwright.sync_api import expect

from games import rules
from harness.client import PASSWORD
from harness.server import wait_for
from tests.browser.pages import DESKTOP, PHONE, PHONE_SIDEWAYS, sign_up
from tests.browser.tables import SLOW_TURN, TablePage, hurry


class Browser(TablePage):
    """Also reads the page's socket, to choose what to click."""

    def __init__(self, page):
        super().__init__(page)
        self.state = {"version": -1, "hand": None}
        page.on("websocket", lambda socket: socket.on("framereceived", self._note))

    def _note(self, text):
        frame = json.loads(text)
        if frame["type"] == "state" and frame["version"] >= self.state["version"]:
            self.state = frame

    def hand_at(self, step):
        """The hand, once it has reached the step and is not in a last call."""

        def reached():
            self.page.evaluate("0")  # lets Playwright deliver the frames
            hand = self.state["hand"]
            return hand and hand["step"] >= step and not hand["last_call"] and hand

        return wait_for(reached)


def test_four_browsers_sign_up_and_play_a_hand_with_a_time_out_and_a_reload(site, new_page):
    players = [Browser(new_page(device)) for device in (DESKTOP, PHONE, PHONE_SIDEWAYS, PHONE)]
    host = players[0]
    names = [sign_up(host.page)]
    host.page.goto("/tables/new/")
    host.page.fill("[name=stake]", "100")
    host.page.press("[name=stake]", "Enter")
    host.shows("#ready")
    code = host.page.get_attribute("#room", "data-code")
    site.set_table(code, turn_seconds=SLOW_TURN, house_rules=json.dumps({"instant_wins": "off"}))

    for guest in players[1:]:
        guest.page.goto(f"/tables/{code.lower()}/")
        names.append(f"{names[0]} {len(names)}")
        guest.page.fill("[name=username]", names[-1])
        guest.page.fill("[name=password1]", PASSWORD)
        guest.press("#join")
        guest.shows("#ready")
    for player in players:
        player.press("#ready")

    step = 0
    while not (hand := host.hand_at(step))["result"]:
        mover = players[hand["turn"]]
        own = mover.hand_at(step)
        if step == 1:
            hurry(site, code, 1)
        else:
            if step == 3:
                mover.page.reload()
                expect(mover.page.locator(".held")).to_have_count(len(own["cards"].split()))
                assert mover.held() == own["cards"]
            if own["plays"]:
                # Longest first, to end the hand soon; 2s last, to spare the waits of last calls.
                mover.play(min(own["plays"], key=lambda play: ("2" in play, -len(play.split()))))
            else:
                mover.press("#pass")
        step += 1

    host.shows(".bill-net[data-settled] >> nth=0")
    record = host.page.request.get(f"/hands/{hand['id']}.json").json()
    assert record["actions"][1][1] == "timeout"
    net = rules.referee(record)["net"]
    for seat, (player, name) in enumerate(zip(players, names, strict=True)):
        chips = net[seat] * 100
        player.sees(
            ".bill-player.is-you .bill-net",
            f"{chips:+,}".replace(",", ".").replace("-", "−").replace("+0", "0"),
        )
        player.sees("[data-place=bottom] .seat-detail", f"{50_000 + chips:,}".replace(",", "."))
        wallet = (
            "SELECT balance FROM ledger_account JOIN accounts_user u ON u.id = owner_id WHERE username = ?"
        )
        assert site.sql(wallet, name) == [(50_000 + chips,)]
        # What this browser remembers is what the revealed deal was made of.
        remembered = player.stored(f"deal.{hand['id']}")
        fairness = record["fairness"]
        assert remembered == {
            "commitment": fairness["commitment"],
            "seed": fairness["seeds"][seat],
            "seat": seat,
            "cards": record["deal"][seat],
        }
    assert len(set(fairness["seeds"])) == 4
