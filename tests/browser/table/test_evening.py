"""A host and five guests play an evening for places, each on a phone."""

from collections import Counter

from playwright.sync_api import expect

from games import rules
from harness.client import Player
from tests.browser.pages import PHONE, assert_accessible, unused_name
from tests.browser.tables import SUITS, Rival, TablePage, passes, run_of

GUESTS = ("Bà Nội", "Cô Ba", "Chú Tư", "Dì Út", "Bé Na")


def signed(net):
    return f"{net:+}".replace("-", "−") if net else "0"


def come_in(page, path, name):
    """One field and one tap."""
    guest = TablePage(page)
    guest.name = unused_name(name)
    page.goto(path)
    page.locator("main input:visible").fill(guest.name)
    guest.press("#join")
    expect(page.locator("#room")).to_have_attribute("data-mode", "lounge")
    return guest


def second_socket(host, player):
    [session] = [cookie["value"] for cookie in player.page.context.cookies() if cookie["name"] == "sessionid"]
    return Rival(Player(host.site.url, player.name).resume(session), host.code, host.sockets)


def deal(host, seated, lead):
    host.site.set_deal(host.code, SUITS, lead)
    for player in seated:
        player.press("#ready")
    for player in seated:
        expect(player.page.locator(".held")).to_have_count(13)


def act(seated, *moves):
    """Each waits until their page shows the turn. They tap a single card, and send the rest by socket."""
    for seat, cards in moves:
        player = seated[seat]
        step = player.socket.await_turn()["hand"]["step"]
        player.shows(f"#room.is-my-turn[data-step='{step}']")
        if cards == "pass" or " " in cards:
            player.socket.move(cards)
        else:
            player.play(cards)


def refereed_totals(page, hand_paths):
    totals = Counter()
    for path in hand_paths:
        record = page.request.get(path.rstrip("/") + ".json").json()
        del record["result"]
        totals.update(dict(zip(record["names"], rules.referee(record)["net"], strict=True)))
    return totals


def test_an_evening_for_places_with_rotation_a_reload_and_a_podium(new_game, new_page):
    form = {"seats": 4, "chips": "off", "private": "on", "scoring": "places", "instant_wins": "off"}
    host = new_game(players=1, form=form).open()
    host.name = host.player.name
    grandma, aunt, uncle, fourth, fifth = guests = [come_in(new_page(PHONE), host.path, n) for n in GUESTS]
    for player in (host, *guests):
        player.socket = second_socket(host, player)
    host.press("#open-host")
    host.press("#rotation")
    host.page.fill("#hands", "3")
    assert_accessible(host.page)
    host.press("#save-hands")
    fifth.sees("#notice", "Chơi đủ 3 ván thì tổng kết.")
    fifth.sees("#advice", "Bạn đứng thứ 2 trong hàng chờ")
    assert_accessible(fifth.page)
    host.sees("#open-queue", f"{fourth.name}, {fifth.name}")
    expect(host.page.locator(".seat-mark:visible")).to_have_count(3)

    # Everyone plays. A relative's second tap, on Ready, brings their cards.
    seated = [host, grandma, aunt, uncle]
    deal(host, seated, 0)
    act(seated, *enumerate(map(run_of, "SCDH")), *passes(0, 1, 2), (3, "2H"))
    uncle.sees("#placed", "Bạn về nhất!")
    fifth.sees(".seat[data-seat='3']", "Nhất")
    act(seated, *passes(0, 1, 2))
    host.sees(".pile", f"{host.name} hưởng sái")
    assert_accessible(host.page)
    act(seated, (0, "2S"), (1, "2C"))

    aunt.sees("#result-news", "bạn thua nhiều nhất")
    aunt.sees("#result-title", "Bạn về bét")
    leave, middle = aunt.page.locator("#leave-queue").bounding_box(), PHONE["viewport"]["width"] / 2
    assert leave["x"] + leave["width"] < middle, "a habitual tap on Next hand would leave the line"
    assert_accessible(aunt.page)
    fourth.sees("#result-news", "Bạn có ghế rồi!")
    assert fourth.page.title().startswith("● Bạn có ghế rồi!")
    assert_accessible(fourth.page)
    host.sees("#result-news", f"{aunt.name} thua nhiều nhất nên nhường ghế cho {fourth.name}.")
    expect(host.page.locator(".bill-name bdi")).to_have_text([p.name for p in (uncle, host, grandma, aunt)])
    expect(host.page.locator(".bill-net")).to_have_text(["+2 điểm", "+1 điểm", "+1 điểm", "−4 điểm"])

    # One is frozen, and reloads.
    seated[2] = fourth
    deal(host, seated, 0)
    assert not fourth.page.title().startswith("● Bạn có ghế rồi!")
    act(seated, *enumerate(map(run_of, "SCD")), *passes(3, 0, 1), (2, "2D"))
    uncle.sees("#placed", "Bạn bị cóng")
    uncle.page.reload()
    uncle.sees("#placed", "Bạn bị cóng")
    uncle.sees("#progress", "Ván 2/3")
    uncle.sees("[data-place=bottom] .seat-total", "Tổng +2")
    assert_accessible(uncle.page)
    act(seated, *passes(0, 1), (0, "2S"))
    fifth.sees("#result-news", "Bạn có ghế rồi!")

    seated[3] = fifth
    deal(host, seated, 1)
    act(seated, (1, run_of("C")), *passes(2, 3, 0), (1, "2C"))
    grandma.sees("#result-title", "Kết quả chung cuộc")
    grandma.shows("#keep-offer")
    assert_accessible(grandma.page)

    host.shows("#podium")
    host.hides("#keep-offer")
    host.press("#open-score")
    links = host.page.locator("#score-rows a")
    expect(links).to_have_count(3)
    totals = refereed_totals(host.page, [link.get_attribute("href") for link in links.all()])
    assert len(totals) == 6
    for player in (host, *guests):
        player.shows("#podium")
        names, nets = (player.page.locator(f"#podium {part}").all_inner_texts() for part in ("bdi", "b"))
        assert nets == [f"{signed(net)} điểm" for _, net in totals.most_common()]
        assert nets == [f"{signed(totals[name])} điểm" for name in names]
        assert "xu" not in player.page.locator("#room").inner_text().split()

    grandma.press("#to-bill")
    grandma.press("#bill-details")
    grandma.sees("#result-bill", f"Cóng, trả {grandma.name}")
    grandma.press("#to-podium")
    with grandma.page.context.expect_page() as opened:
        grandma.press("#share-result")
    expect(opened.value.locator("#podium [data-place='1'] bdi")).to_have_text(totals.most_common()[0][0])
    assert_accessible(opened.value)
