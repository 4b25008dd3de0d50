"""The replay, and the fair-deal check in the browser."""

import hashlib
import json
import random
import re

from playwright.sync_api import expect

from games import rules
from tests.browser.pages import DESKTOP, PHONE, PHONE_SIDEWAYS, assert_fits_and_is_accessible
from tests.browser.tables import FOUR_PAIRS, RUNS, SLOW_TURN, TablePage, hurry, play


def finish_fair_hand(game):
    """The page sees the deal, and then wins or loses by leaving. Returns the hand's id."""
    game.site.set_table(game.code, house_rules=json.dumps({"instant_wins": "off"}))
    game.open().press("#ready")
    [rival] = game.rivals
    rival.do("ready")
    expect(game.page.locator(".held")).to_have_count(13)
    game.press("#leave")
    game.press("#leave-now")
    game.page.wait_for_url(f"{game.site.url}/")
    while not (hand := rival.state()["hand"])["result"]:
        rival.move(hand["plays"][0] if hand["plays"] else "pass")
    return rival.until(lambda state: "chips" in state["hand"]["result"])["hand"]["id"]


def open_cards(page, seat):
    return page.locator(f".seat[data-seat='{seat}'] .seat-cards .playing-card")


def resize(page, device):
    """Waits until the page has the device's width, and no more than that to scroll."""
    page.set_viewport_size(device["viewport"])
    page.wait_for_function(
        """(width) => document.documentElement.clientWidth === width
            && document.documentElement.scrollWidth === width""",
        arg=device["viewport"]["width"],
    )


def assert_is_accessible_and_fits_both(page, path=None):
    assert_fits_and_is_accessible(page, path)
    resize(page, DESKTOP)
    resize(page, PHONE)


def test_a_hand_is_found_replayed_and_its_bill_leads_to_the_rule_and_the_wallet(new_game):
    game = new_game(PHONE).open().deal(FOUR_PAIRS, RUNS, lead=1)
    page, [rival] = game.page, game.rivals
    rival.move("2H")
    game.play("3C 3D 4S 4D 5S 5C 6S 6C")
    hurry(game.site, game.code, 0)
    rival.until(lambda state: state["hand"]["turn"] == 0)
    play(game, (0, "7C 8S 9S"), (1, "pass"), (0, "JC"), (1, "pass"), (0, "2S"))
    game.shows(".bill-net[data-settled] >> nth=0")

    assert_is_accessible_and_fits_both(page, "/history/")
    game.press("#hands a:first-child")
    game.sees("#caption", "0/8 Đã chia bài.")
    expect(open_cards(page, 1)).to_have_count(13)
    assert_fits_and_is_accessible(page)
    game.press("#forward")
    game.sees_pile("2H")
    with page.expect_request(lambda request: request.method == "POST") as asked:
        game.press("#ask")
    assert asked.value.headers["accept"] == "application/json"
    game.sees("#opinion", f"Nếu là {game.player.name}, máy khó sẽ")
    page.keyboard.press("ArrowRight")
    game.sees("#caption", "chặt bằng Tứ đôi thông")
    game.sees(".pile-caption", f"{game.player.name} chặt {rival.name}")
    game.sees(".pile-caption b", "6 lá")
    game.hides("#opinion > *")
    page.keyboard.press("ArrowRight")
    game.sees("#caption", "hết giờ nên bị bỏ lượt")
    game.sees("#moves [aria-current]", "Hết giờ: bỏ lượt")
    game.press("#back")

    page.select_option("#viewpoint", "1")
    expect(open_cards(page, 0)).to_have_count(0)
    page.goto(page.input_value("#link"))
    game.sees("#caption", "2/8")
    expect(open_cards(page, 0)).to_have_count(0)
    expect(open_cards(page, 1)).to_have_count(12)
    game.press("#moves [data-step='6']")
    game.press("#autoplay")
    game.sees("#caption", "8/8")
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Home")
    game.sees("#caption", "0/8")

    resize(page, DESKTOP)  # A wide screen has a layout of its own.
    assert_fits_and_is_accessible(page)
    page.click("#forward")
    game.sees_pile("2H")
    page.click("#moves [data-step='6']")
    game.sees("#caption", "6/8")
    resize(page, PHONE)

    chop = page.locator(".is-you [data-rule=chop] a")
    expect(chop.first).to_have_attribute("href", "/rules/#chop")
    chop.last.click()
    game.sees("#statement :target", "Chặt +600")
    for path in (None, "/leaderboard/", f"/players/{rival.name}/", "/my-data/", "/my-data/close/"):
        assert_is_accessible_and_fits_both(page, path)
    assert game.player.get("/my-data/statement.csv").count("Chặt") == 1


def test_the_deal_is_verified_without_webcrypto_and_any_tampering_is_named(new_game, new_page):
    game = new_game(PHONE_SIDEWAYS)
    page = game.page
    page.add_init_script("delete Crypto.prototype.subtle")  # as on plain HTTP
    path = f"/hands/{finish_fair_hand(game)}/"
    page.goto(path)
    game.sees("#verdict.success", "Máy chủ không thể chọn bài")
    assert_fits_and_is_accessible(page)
    stranger = TablePage(new_page())
    stranger.page.goto(path)
    stranger.sees("#verdict.success", "không tham gia lúc chia")

    honest = page.request.get(path).text()
    data = re.search(r'id="hand-data"[^>]*>(.*?)</script>', honest)[1]

    def swap_a_card(record):
        mine, theirs = (cards.split() for cards in record["deal"])
        record["deal"] = [" ".join([theirs[0], *mine[1:]]), " ".join([mine[0], *theirs[1:]])]

    def deal_again(record):
        """A forgery that agrees with itself."""
        secret = bytes(32)
        record["fairness"] |= {"server_seed": secret.hex(), "commitment": rules.commitment(secret)}
        deal = rules.fair_deal(secret, record["fairness"]["seeds"], [0, 1])
        record |= {"deal": [rules.format_cards(cards) for cards in deal.hands], "lead": deal.lead}

    for tamper, words in [
        (swap_a_card, "khác với bài đang hiện"),
        (lambda record: record["fairness"].update(server_seed="0" * 64), "không khớp với mã cam kết"),
        (lambda record: record["fairness"]["seeds"].reverse(), "không dùng mã ngẫu nhiên"),
        (lambda record: record["fairness"]["seeds"].pop(), "thiếu hoặc hỏng"),
        (lambda record: record.update(lead=1 - record["lead"]), "người khác mới là người đi trước"),
        (deal_again, "khác với mã mà trình duyệt này thấy"),
    ]:
        forged = json.loads(data)
        tamper(forged["record"])
        body = honest.replace(data, json.dumps(forged))
        page.route(
            f"**{path}", lambda route, _, body=body: route.fulfill(body=body, content_type="text/html")
        )
        page.goto(path)
        game.sees("#verdict.error", words)


def test_the_replay_tells_the_three_time_outs_apart(new_game):
    game = new_game().open().deal(RUNS, FOUR_PAIRS)
    page, [rival] = game.page, game.rivals
    for step in (1, 2, 3):
        hurry(game.site, game.code, 0)
        rival.until(lambda state, step=step: state["hand"]["step"] == step)
    game.press("#leave")
    game.press("#leave-now")
    page.wait_for_url("/")
    while not (hand := rival.state()["hand"])["result"]:
        rival.move(max(hand["plays"], key=len) if hand["plays"] else "pass")
    rival.until(lambda state: "chips" in state["hand"]["result"])

    # Unhurried, those three take a whole turn each, which is what tells them from the turns after leaving.
    whole_turns = "json_set(seconds, '$[0]', ?1, '$[1]', ?1, '$[2]', ?1)"
    game.site.sql(f"UPDATE games_hand SET seconds = {whole_turns} WHERE id = ?2", SLOW_TURN, hand["id"])
    page.goto(f"/hands/{hand['id']}/?step=2")
    game.sees("#caption", f"{rival.name} hết giờ nên bàn tự đánh giùm một lá.")
    game.sees(".pile", "Hết giờ: tự động đánh")
    for step, label in enumerate(["mất quyền đi trước", "tự động đánh", "bỏ lượt"], start=1):
        game.sees(f"#moves [data-step='{step}']", f"Hết giờ: {label}")


def test_the_browser_hashes_and_deals_as_the_rules_do(new_page):
    page, chance = new_page(), random.Random(1)
    page.goto("/rules/")
    messages = [list(chance.randbytes(length)) for length in range(200)]
    hashes = page.evaluate(
        "async (all) => all.map((await import('/static/fairness/sha256.js')).sha256)", messages
    )
    assert hashes == [list(hashlib.sha256(bytes(message)).digest()) for message in messages]

    for count in range(40):
        secret, playing = chance.randbytes(32), sorted(chance.sample(range(4), 2 + count % 3))
        seeds = [chance.randbytes(chance.randrange(33)).hex() for _ in range(4)]
        dealt = page.evaluate(
            "async (terms) => (await import('/static/fairness/fair-deal.js')).fairDeal(...terms)",
            [secret.hex(), seeds, playing],
        )
        deal = rules.fair_deal(secret, seeds, playing)
        assert dealt["lead"] == deal.lead
        assert [rules.parse_cards(" ".join(dealt["hands"][s])) for s in playing] == [
            deal.hands[s] for s in playing
        ]
