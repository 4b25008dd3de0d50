"""Players and readings of pages, for the tests of the lobby and its forms."""

import html
import re

from accounts.players import create_player
from games.models import Seat
from ledger import accounts, postings

PASSWORD = "heo-do-chat-heo-den"


def player(name, chips=None):
    user = create_player(name, PASSWORD)
    if chips is not None:
        spare = accounts.balance(user.pk) - chips
        line = postings.Line(accounts.wallet_id(user.pk), accounts.MINT, spare, "deduction")
        postings.post(f"test:{user.pk}", "deduction", [line])
    return user


def signed_in(client, name="an", chips=None):
    """Signs a new player in on `client`, reading English."""
    user = player(name, chips)
    client.force_login(user)
    client.cookies["django_language"] = "en"
    return user


def table_of(user):
    return Seat.objects.get(user=user).table


def shown(response):
    """The page's words, without what is hidden."""
    page = re.sub(
        r'<template.*?</template>|<script id="house-rule-words".*?</script>',
        "",
        response.text,
        flags=re.DOTALL,
    )
    page = re.sub(r'<span class="face".*?</span>', "", page)
    page = re.sub(r"<(\w+)[^>]* hidden>.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())
