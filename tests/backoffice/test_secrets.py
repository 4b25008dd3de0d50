import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.features.chat.models import ChatMessage, ChatReport
from ledger.models import Posting
from tests.backoffice.conftest import live_game, url
from tests.backoffice.test_roles import LISTS
from tests.support import send
from tests.support.game import Game

SECRET_COLUMNS = re.compile(r'\b(server_seed|seeds?|deal)\b|\bgames_(table|seat|hand)"?\.\*')


def test_no_page_search_or_ordering_so_much_as_reads_a_card_or_a_seed(superuser):
    game, waiting = live_game(), Game(2)
    send.ready(waiting.code, waiting.users[0].pk, seed="MyOwnSeed")
    table, user = game.table, game.users[0]
    superuser.do("close_table", table.pk)
    message = ChatMessage.objects.create(table=table, user=user, seat=0, text="x")
    report = ChatReport.objects.create(message=message, reporter=game.users[1])
    hand = table.hand
    secrets = [table.server_seed, waiting.table.server_seed, hand.server_seed, "MyOwnSeed", *hand.deal[:2]]
    pages = [
        *(url(name) for name in ("index", "flows")),
        *(url("games_table_change", shown.pk) for shown in (table, waiting.table)),
        *(url(name, hand.pk) for name in ("games_hand_change", "void_hand")),
        *(url(name, table.pk) for name in ("change_table", "close_table")),
        url("accounts_user_change", user.pk),
        url("games_chatreport_change", report.pk),
        url("ledger_posting_change", Posting.objects.get(reference=hand.pk).pk),
        *(
            url(f"{model}_changelist") + query
            for model in LISTS
            for query in ("", "?o=0.1.2.3.4.5.6.7.8", "?q=3S")
        ),
        url("games_hand_changelist") + f"?table={table.pk}&player={user.pk}&state=playing",
    ]
    for page in pages:
        with CaptureQueriesContext(connection) as queries:
            response = superuser.get(page)
        assert response.status_code == 200, page
        assert not [secret for secret in secrets if secret in response.text], page
        assert not [query for query in queries if SECRET_COLUMNS.search(query["sql"])], page
    for page in (f"/hands/{hand.pk}/", f"/hands/{hand.pk}.json", f"/tables/{table.code}/"):
        assert not [secret for secret in secrets if secret in superuser.get(page).text], page


@pytest.mark.parametrize(
    "address",
    [
        "games/table/?server_seed__startswith=a",
        "games/table/?hand__deal__icontains=2H",
        "games/table/?seats__seed=x",
        "games/hand/?deal__0__contains=2H",
        "games/hand/?seeds__0=x",
        "games/hand/?_popup=1&_to_field=server_seed",
        "games/chatreport/?message__table__server_seed__gt=8",
        "backoffice/staffaction/?table__server_seed__gt=8",
        "accounts/user/?played__hand__deal__icontains=2H",
        "accounts/user/?password__startswith=p",
    ],
)
@pytest.mark.sqlite
def test_no_filter_can_be_made_up_in_the_address_bar(superuser, address):
    assert superuser.get(f"/admin/{address}").status_code == 400


def test_there_is_no_autocomplete(superuser):
    query = "app_label=games&model_name=seat&field_name=table&term=a"
    assert superuser.get(f"/admin/autocomplete/?{query}").status_code == 404


@pytest.mark.parametrize("model", LISTS)
def test_nonsense_in_a_list_is_never_a_server_error(superuser, model):
    for query in (
        "q=%00",
        "q=" + "9" * 29,
        "q=²",
        "p=99999",
        "p=x",
        "o=x.-99",
        "state=%00",
        "player=" + "9" * 30,
    ):
        assert superuser.get(f"{url(f'{model}_changelist')}?{query}").status_code in (200, 302, 400), query
    for pk in ("9" * 30, "x"):
        assert superuser.see(f"{model}_change", pk).status_code == 404
