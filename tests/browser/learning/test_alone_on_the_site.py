"""A newcomer, alone on the site, follows Luyện tập from the first lesson to a drill on their own mistake."""

from playwright.sync_api import expect

from games.features.practice.lesson import LESSON
from games.play import rungs
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, unused_name
from tests.browser.tables import TablePage
from tests.browser.test_review import REVIEW_MS

HURRY = """const later = setTimeout;
window.setTimeout = (run, ms) => later(run, [700, 1100, 1900, 2500, 3200].includes(ms) ? 30 : ms);"""
OWN_TABLE = """SELECT code FROM games_table JOIN games_seat ON table_id = games_table.id
    JOIN accounts_user ON accounts_user.id = user_id WHERE username = ?"""

# Nobody can beat the straight or the 2H, so the player wins however the bots play. After the straight,
# leading the 2H would shut all three out. Leading the 4D lets them in, which is a mistake to any judge.
STRAIGHT = "3S 4C 5H 6S 7C 8D 9H 10S JC QD KH"
TEMPTING = [
    f"{STRAIGHT} 4D 2H",
    "3C 3D 3H 6C 6D 6H 9S 9C 9D QS QC QH AS",
    "4S 4H 7S 7D 7H 10C 10D 10H KS KC KD AC 2S",
    "5S 5C 5D 8S 8C 8H JS JD JH AD AH 2C 2D",
]
# Four 3s win an opening hand at the deal, and four 2s any other.
INSTANT_WIN = [
    "3S 3C 3D 3H 4C 4D 5H 6S 7C 2S 2C 2D 2H",
    "6C 6D 6H 8D 9S 9C 9D 9H 10S QS QC QH AS",
    "4S 4H 7S 7D 7H 10C 10D 10H JC KS KC KD AC",
    "5S 5C 5D 8S 8C 8H JS JD JH QD KH AD AH",
]


def take_step(table, kind):
    table.press(f"#next-step[data-kind={kind}] .primary")


def move(table, action):
    table.shows("#room.is-my-turn")
    table.press("#pass") if action == "pass" else table.play(action)


def test_a_new_guest_goes_through_the_lesson_a_rung_a_review_and_a_drill(site, new_page):
    page = new_page(PHONE)
    page.add_init_script(HURRY)
    table = TablePage(page)
    page.goto("/")
    table.press("#tab-practice")
    take_step(table, "first_lesson")
    table.press("#begin")
    with page.expect_response("**/practice/lesson/done/"):
        for task in LESSON.tasks:
            move(table, next(iter(task.answers)))

    name = unused_name("Khách")

    def deal(cards):
        [(code,)] = site.sql(OWN_TABLE, name)
        site.set_deal(code, cards)

    def deal_before_the_page_starts(route):
        deal(TEMPTING)
        route.continue_()

    page.goto("/practice/")
    take_step(table, "rung")
    page.route("**/static/table/main.*js", deal_before_the_page_starts, times=1)
    page.fill("[name=username]", name)
    page.press("[name=username]", "Enter")
    expect(page.locator(".held")).to_have_count(13)
    for action in (STRAIGHT, "4D", "2H"):
        move(table, action)
    bill = page.locator("#result-hand[href*='#review']")
    review = bill.get_attribute("href")
    for _ in range(rungs.HANDS - 1):
        table.shows("#ready")
        last = bill.get_attribute("href")
        deal(INSTANT_WIN)
        table.press("#ready")
        expect(page.locator(f"#result-hand:not([href='{last}']):visible, #podium:visible")).to_be_visible()
    table.sees("#result-title", "Bạn đã qua ải 1!")

    page.goto(review)
    expect(page.locator(".moment").first.locator(".moment-moves [data-card='2H']")).to_be_visible(
        timeout=REVIEW_MS
    )
    table.press(".to-coach")
    table.sees("#ladder", "Ải 2/8")
    assert_fits_and_is_accessible(page)
    take_step(table, "drill")
    table.shows("#room.is-my-turn")
    assert table.held() == "4D 2H"
    table.play("2H")
    table.sees("#result-title", "Đúng nước hay nhất")
    assert_fits_and_is_accessible(page)
    table.press("#next")
    table.shows("#next-step[data-kind=puzzle]")
