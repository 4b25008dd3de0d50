"""From a follow to a seat at a friend's table."""

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.pages import PHONE_SIDEWAYS, TOUCH, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import MIXED, RUNS, Rival, TablePage

SMALL = {"viewport": {"width": 320, "height": 568}, **TOUCH}
COVERED = """() => {
    const mark = document.querySelector(".invitation-mark").getBoundingClientRect();
    return [...document.querySelectorAll("#room :is(button, a, .pile, .seat-plate)")].filter((other) => {
        const box = other.getBoundingClientRect();
        const overlaps = Math.min(mark.right, box.right) - Math.max(mark.left, box.left) > 1
            && Math.min(mark.bottom, box.bottom) - Math.max(mark.top, box.top) > 1;
        return overlaps && !other.matches(".invitation-mark");
    }).map((other) => other.id || other.className);
}"""


def follow(player, other):
    player.post("/friends/follow/", form_at="/friends/", name=other.name)


def test_a_follower_is_heard_of_followed_back_and_seated_with_one_tap_each(site, new_page):
    an, binh = TablePage(new_page(SMALL)), TablePage(new_page(SMALL))
    host, friend = (sign_in_as(one.page, Player(site.url).sign_up()) for one in (an, binh))
    binh.page.goto("/")
    binh.hides("#tab-community .dot")
    follow(host, friend)
    an.page.goto("/community/")
    binh.sees("#follower-notice", f"{host.name} vừa theo dõi bạn")
    binh.shows("#tab-community .dot")
    assert_fits_and_is_accessible(binh.page)
    binh.press("#follow-back")
    binh.hides("#tab-community .dot")
    an.sees("#follower-notice", "đã theo dõi lại")
    an.press("#follower-notice .decline")
    an.hides("#follower-notice")
    an.sees("#invitees button", friend.name)
    assert_fits_and_is_accessible(an.page)

    an.press("#invitees button")
    an.page.wait_for_url("**/tables/*/")
    binh.sees("#friend-invitation", f"{host.name} mời bạn vào bàn")
    binh.page.goto("/friends/")
    expect(binh.page.locator("#friend-invitation")).to_be_in_viewport(ratio=1)
    assert_fits_and_is_accessible(binh.page)
    binh.press("#friend-invitation .accept")
    binh.page.wait_for_url(an.page.url)
    an.sees(".seat[data-seat='1']", friend.name)
    an.press("#invite")
    an.sees("#invitation .invitees", "Đã vào")


def test_a_follow_from_the_seat_lets_in_an_invitation_that_covers_nothing_in_a_hand(site, new_game):
    game = new_game(SMALL, players=1, form={"seats": 2})
    friend = Player(site.url).sign_up()
    game.rivals.append(Rival(friend, game.code, game.sockets))
    game.rivals[0].do("sit")
    follow(friend, game.player)
    game.open().press(".seat[data-seat='1'] >> role=button")
    game.press("#seat-menu >> text=Theo dõi lại")
    game.sees("#seat-menu", "Bỏ theo dõi")
    game.press("#seat-menu [data-closes]")
    game.deal(RUNS, MIXED)

    event = friend.post("/events/new/", name="<b>Tết</b>", rounds=1, hands=2).split("/")[-2]
    friend.post("/friends/invite/", form_at="/friends/", name=game.player.name, event=event)
    game.shows(".invitation-mark")
    game.hides("#friend-invitation")
    for device in (PHONE_SIDEWAYS, SMALL):
        game.page.set_viewport_size(device["viewport"])
        game.page.wait_for_function(f"({COVERED})().length === 0")
    game.press(".invitation-mark")
    game.sees("#friend-invitation", "<b>Tết</b>")
    game.hides("#friend-invitation .accept")
    assert_fits_and_is_accessible(game.page)
    game.press("#friend-invitation .decline")
    game.hides(".invitation-mark")
    game.play("3S")
