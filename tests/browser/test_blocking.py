from playwright.sync_api import expect


def test_a_block_made_elsewhere_takes_their_earlier_chat_off_the_open_page(new_game):
    game = new_game(players=3)
    rude, kind = game.rivals
    game.open().press("#chat-toggle")
    rude.do("chat", text="đồ ngốc")
    kind.do("chat", text="chào bạn")
    lines = game.page.locator("#chat-log .chat-words")
    expect(lines).to_have_text(["đồ ngốc", "chào bạn"])
    game.player.post("/friends/block/", form_at="/friends/", name=rude.name)
    expect(lines).to_have_text(["chào bạn"])
