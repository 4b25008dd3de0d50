import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from accounts import names
from accounts.models import User
from accounts.players import create_player

SPELLINGS = [
    "đặng bình",
    "ĐẶNG BÌNH",
    "  Đặng   Bình ",
    unicodedata.normalize("NFD", "Đặng Bình"),
    "Ðặng\u00a0Bình",
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_database_holds_one_user_for_all_spellings_of_a_name(db, spelling):
    user = create_player("Đặng Bình", None)
    assert User.objects.named(spelling).get() == user
    with pytest.raises(IntegrityError):
        create_player(spelling, None)


def test_diacritics_tell_names_apart_but_a_search_needs_none(db):
    users = {create_player(name, None) for name in ("Đặng Bình", "Đặng Bính", "dang binh")}
    create_player("An", None)
    assert set(User.objects.search("DANG b")) == set(User.objects.search("đặng")) == users
    assert not User.objects.search("%") and not User.objects.search("\0") and not User.objects.named("\0")


@pytest.mark.parametrize(
    "name", ["a", "Nguyễn Thị Ưng", "an_2.b-c", "007", unicodedata.normalize("NFD", "ệ" * 40)]
)
def test_good_names(name):
    assert names.validate(name) is None


@pytest.mark.parametrize(
    "name", ["", "..", "<b>", "a/b", "=1+1", "#7", "аn", "an\u200b", "a\u202eb", "😀", "x" * 41]
)
def test_a_name_that_could_mislead_or_break_a_link_is_refused(name):
    with pytest.raises(ValidationError):
        names.validate(name)
