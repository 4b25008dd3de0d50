"""The host's controls, the line, and what guests are offered."""

from playwright.sync_api import expect

from harness.client import PASSWORD, Player
from tests.browser.pages import PHONE, assert_accessible, sign_in_as
from tests.browser.tables import SUITS, Rival, TablePage, commands_of, run_of

# An instant win in an opening hand and in any other.
FOUR_TWOS_AND_THREES = "3S 3C 3D 3H 5S 7S 9S JS KS 2S 2C 2D 2H"
MIDDLE = "4S 4C 5D 6H 7C 8D 9C 9D 10H JD QH KC KD"


def visit(game, new_page, query=""):
    visitor = TablePage(new_page(PHONE))
    visitor.name = sign_in_as(visitor.page, Player(game.site.url).sign_up()).name
    visitor.sent = commands_of(visitor.page)
    visitor.page.goto(game.path + query)
    return visitor


def as_guest(game, new_page, name):
    player, guest = Player(game.site.url, name), TablePage(new_page(PHONE))
    player.post("/accounts/guest/", username=name)
    sign_in_as(guest.page, player)
    return guest


def lose_a_hand(game):
    """The page's player is frozen."""
    (rival,) = game.rivals
    game.deal(SUITS[0], SUITS[3], lead=1)
    rival.move("2H")
    game.sees_pile("2H")
    game.press("#pass")
    rival.move(run_of("H"))
    game.shows("#result")


def test_the_host_changes_the_terms_and_everyone_reads_what_changed(new_game, new_page):
    game = new_game(players=1, form={"seats": 3, "chips": "off", "private": "on"}).open()
    visitor = visit(game, new_page)
    visitor.press(".seat[data-seat='2'] button")
    visitor.hides("#open-host")
    game.press("#open-host")
    game.press("#change-terms")
    game.hides("#new-stake")
    assert_accessible(game.page)
    game.press("#terms-form summary")
    for name, value in (("scoring", "winner_takes_all"), ("chips", "true"), ("seats", "2")):
        game.press(f"[name={name}][value='{value}']")
    game.page.fill("#new-stake", "1.5")
    game.press("#save-terms")
    game.sees("#terms-error", "từ 1 đến 1.000.000")
    game.page.fill("#new-stake", "20k")
    game.press("#save-terms")
    game.sees("#terms-error", "cần ít nhất 80.000 xu")
    assert_accessible(game.page)
    game.page.fill("#new-stake", "1,5k")
    game.press("[name=seats][value='4']")
    game.press("[name=pass_locks][value=false]")
    game.press("#save-terms")
    visitor.sees("#notice", f"{game.player.name} vừa đổi cách chơi: Nhất ăn tất, Bỏ lượt vẫn được đánh lại, ")
    visitor.sees("#notice", "1.500 xu/điểm, 4 ghế")
    visitor.sees("#terms", "Bỏ lượt vẫn được đánh lại")
    visitor.sees("#terms", "600 giây/lượt")
    assert_accessible(visitor.page)

    game.press("#open-host")
    game.press("#hand-over")
    game.press(f"text=Cho {visitor.name} làm chủ bàn")
    visitor.shows("#open-host")
    game.sees("#notice", f"Giờ {visitor.name} là chủ bàn.")
    game.hides("#host")
    game.hides("#open-host")


def test_terms_wait_for_the_hand_name_a_guest_in_the_way_and_are_fixed_at_a_standing_table(
    new_game, new_page
):
    game = new_game(form={"seats": 3, "chips": "off", "private": "on", "instant_wins": "off"}).open()
    game.deal(SUITS[0], SUITS[3], None)
    guest = as_guest(game, new_page, f"Dì {game.code}")
    guest.page.goto(game.path)
    guest.press("#sit")
    guest.shows("[data-place=bottom] .seat-mark")
    for button in ("#open-settings", "#settings-host", "#end-sheet"):
        game.press(button)
    game.sees("#host-error", "Hãy chờ hết ván này")
    game.sees("#host .turn-cue", "Tới lượt bạn")
    for button in ("#change-terms", "[name=chips][value=true]", "#save-terms"):
        game.press(button)
    game.sees("#terms-error", f"Dì {game.code} đang là khách")
    game.hides("#terms-keep")
    for button in ("[name=chips][value=false]", "[name=preset][value=traditional]", "#save-terms"):
        game.press(button)
    guest.sees("#notice", "Sau ván này: Truyền thống")
    assert_accessible(game.page)

    game.site.set_table(game.code, standing=True)
    game.wake()
    game.press("#notice-close")
    game.press("#open-settings")
    game.press("#settings-host")
    game.shows("#fixed-terms")
    game.hides("#change-terms")


def test_the_host_ends_a_sheet_and_starts_another_and_nobody_is_made_ready_past_the_podium(new_game):
    game = new_game(form={"instant_wins": "off"}).open()
    lose_a_hand(game)
    game.press("#result-close")
    game.sees("[data-place=bottom] .seat-total", "Tổng −29")
    assert_accessible(game.page)
    game.press("#open-host")
    game.page.fill("#hands", "mười")
    game.press("#save-hands")
    game.sees("#host-error", "Hãy nhập số ván")
    game.page.fill("#hands", "999")
    game.press("#save-hands")
    game.sees("#host-error", "201")
    game.press("#end-sheet")
    assert_accessible(game.page)
    game.press("#seat-menu .primary")
    expect(game.page.locator("#podium b")).to_have_text(["+29 lá", "−29 lá"])

    sent = commands_of(game.page)
    game.page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    game.page.goto(game.path + "?start=1")
    game.press("#share-result")
    shared = game.page.evaluate("window.shared")
    assert shared["url"].endswith(f"/sheets/{game.rivals[0].state()['sheet']['id']}/")
    assert shared["text"].startswith("Tiến Lên · ") and f"1. {game.rivals[0].name} +29" in shared["text"]
    assert sent == []

    game.press("#result-close")
    game.press("#open-host")
    game.page.fill("#hands", "10")
    game.press("#new-sheet")
    game.press("#seat-menu .primary")
    game.sees("#notice", "mọi người tính lại từ 0. Chơi đủ 10 ván")
    game.sees("#progress", "Ván 1/10")
    expect(game.page.locator(".seat-total")).to_have_count(0)


def test_the_rows_of_the_sheet_load_on_a_second_try_and_a_replay_leaves_the_table_open(new_game):
    game = new_game(form={"instant_wins": "off"}, allow="/sheets/").open()
    lose_a_hand(game)
    game.shows("#result-hand")
    game.page.route("**/sheets/*.json", lambda route: route.abort(), times=1)
    game.press("#open-score")
    game.shows("#score-failed")
    expect(game.page.locator("#score .totals td")).to_have_text(["+29", "−29"])
    game.press("#score-retry")
    with game.page.context.expect_page() as opened:
        game.press("#score-rows a")
    expect(opened.value.locator(".bill-net")).to_have_text(["+2.900", "−2.900"])
    assert not game.rivals[0].state()["seats"][0]["offline"]
    opened.value.goto("/sheets/")
    assert_accessible(opened.value)


def test_a_watcher_waits_in_line_chats_leaves_it_and_is_seated_without_being_made_ready(new_game, new_page):
    game = new_game(form={"private": "on"}).open()
    watcher = visit(game, new_page, "?quick=1")
    watcher.shows("#join-queue")
    assert_accessible(watcher.page)
    watcher.press("#join-queue")
    watcher.sees("#advice", "Bạn đứng đầu hàng chờ")
    game.sees("#open-queue", watcher.name)
    watcher.press("#chat-toggle")
    watcher.page.fill("#chat-text", "<b>chờ</b>")
    watcher.press("#chat-send")
    expect(game.page.locator("#chat-log")).to_contain_text("<b>chờ</b>")
    watcher.press("#chat-close")
    watcher.press("#leave-queue")
    game.hides("#open-queue")
    watcher.press("#join-queue")
    watcher.shows("#leave-queue")

    game.rivals[0].do("leave")
    watcher.sees("#advice", "Bạn có ghế rồi!")
    assert watcher.page.title().startswith("● Bạn có ghế rồi!")
    watcher.press("#invite")
    assert watcher.sent == ["join_line", "chat", "leave", "join_line"]

    game.rivals[0].do("join_line")
    game.press("#open-queue")
    assert_accessible(game.page)
    game.press("#queue-list button")
    game.press("#seat-menu .primary")
    game.shows("#queue-empty")
    assert game.rivals[0].state()["turn_in_line"] is None


def test_a_guest_at_a_table_for_chips_is_offered_a_password_and_is_then_seated(new_game, new_page):
    game = new_game(players=1)
    guest = as_guest(game, new_page, f"Cô {game.code}")
    guest.page.goto(game.path)
    guest.press("#sit")
    guest.sees("#keep-reason", "Bàn này chơi ăn xu")
    assert_accessible(guest.page)
    guest.press("#keep-now")
    guest.page.fill("[name=password1]", PASSWORD)
    guest.press("#keep")
    guest.page.wait_for_url(game.path)
    guest.shows("#ready")
    guest.hides("[data-place=bottom] .seat-mark")


def test_a_guest_is_offered_a_password_once_under_the_fifth_bill(new_game, new_page):
    game = new_game(players=1, form={"chips": "off"})
    host = Rival(game.player, game.code, game.sockets)
    guest = as_guest(game, new_page, f"Bác {game.code}")
    guest.page.clock.install()
    guest.page.goto(game.path)
    guest.press("#sit")
    offered = []
    for hand in range(1, 7):
        game.site.set_deal(game.code, [FOUR_TWOS_AND_THREES, MIDDLE], 0)
        guest.press("#ready")
        host.do("ready")
        guest.sees("[data-place=bottom] .seat-total", f"Tổng −{26 * hand}")
        guest.page.clock.fast_forward(3300)
        guest.shows("#result")
        offered.append(guest.page.locator("#keep-offer").is_visible())
    assert offered == [False, False, False, False, True, False]
