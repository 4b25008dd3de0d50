"""Names and passwords, however a keyboard writes them."""

import unicodedata

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts import names
from accounts.models import User
from accounts.players import close_account, create_player
from tests.accounts.conftest import PASSWORD, namesakes, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db
NEW = "ba đôi thông 3"


@pytest.mark.parametrize(
    "pair", ["hòa hoà", "HỎA hoả", "khỏe khoẻ", "lóe loé", "Thụy Thuỵ", "lũy luỹ", "qúy quý", "hóăc hoắc"]
)
def test_the_tone_may_stand_on_either_letter(pair):
    assert len(set(map(names.key, pair.split()))) == 1


def test_another_tone_or_another_vowel_is_another_name():
    words = ["hoa", "hòa", "hóa", "hồa", "hòe", "thúy", "thứy", "thuy", "múa", "muá"]
    assert len(set(map(names.key, words))) == len(words)


@pytest.mark.parametrize("typed", ["Thuý Hoà", "thúy hoà", unicodedata.normalize("NFD", "THUÝ HÒA")])
def test_either_placement_is_taken_signs_in_and_opens_the_profile(client, typed):
    user = create_player("Thúy Hòa", PASSWORD)
    assert sign_up(client, typed).context["form"].has_error("username", "username_taken")
    assert client.get(f"/players/{typed}/").context["player"] == user
    assert User.objects.search(typed).get() == user
    sign_in(client, typed)
    assert signed_in_as(client) == user.pk


def test_without_accents_it_is_another_name_and_the_page_says_so(client):
    create_player("Thúy Hòa", PASSWORD)
    assert "Accents count" in sign_in(client, "Thuy Hoa").text
    assert sign_up(client, "Thuy Hoa").status_code == 302


def test_namesakes_are_told_apart_by_the_password_and_then_by_the_spelling():
    def who(name, password):
        sign_in(client := Client(), name, password)
        return signed_in_as(client)

    first, second = namesakes(PASSWORD, NEW)
    for name in ("Thúy Hòa", "Thuý Hoà", "Thúy Hoà"):
        assert [who(name, password) for password in (PASSWORD, NEW, "wrong")] == [first.pk, second.pk, 0]
    User.objects.update(password=first.password)
    assert (who("thúy hòa", PASSWORD), who("thuý hoà", PASSWORD)) == (first.pk, second.pk)


def test_each_namesake_keeps_a_profile_and_the_name_stays_taken_while_one_has_it(client):
    first, second = namesakes()
    assert [client.get(f"/players/{user.name}/").context["player"] for user in (first, second)] == [
        first,
        second,
    ]
    close_account(first)
    assert sign_up(client, "Thúy Hòa").context["form"].has_error("username", "username_taken")
    assert client.get("/players/Thúy Hòa/").context["player"] == second


@pytest.mark.parametrize(
    "spellings", [("thúy hòa hoàn quý", "thuý hoà hoàn quý"), ("HòaBình2026", "HoàBình2026")]
)
def test_a_password_works_with_either_placement_even_if_hashed_as_typed(spellings):
    for chosen in spellings:
        as_typed, user = User(password=make_password(chosen)), User()
        user.set_password(unicodedata.normalize("NFD", chosen))
        for typed in (*spellings, *(unicodedata.normalize("NFD", text) for text in spellings)):
            assert user.check_password(typed) and as_typed.check_password(typed)
        assert not user.check_password(names.searchable(chosen)) and not user.check_password(chosen.upper())


def test_a_passwords_length_is_counted_in_letters(client):
    assert sign_up(client, "an", password1=unicodedata.normalize("NFD", "ệệệ")).status_code == 200


def test_spaces_at_a_passwords_ends_count_in_every_form(client):
    def taken(path, **fields):
        return client.post(path, fields).status_code == 302

    spaced, new = f" {PASSWORD} ", f"{NEW} "
    assert not taken("/accounts/signup/", username="an", password1=spaced, password2=PASSWORD)
    assert taken("/accounts/signup/", username="an", password1=spaced, password2=spaced)
    assert [sign_in(Client(), "an", typed).status_code for typed in (PASSWORD, spaced)] == [200, 302]
    for path in ("/accounts/email/", "/accounts/reauthenticate/"):
        assert not taken(path, password=PASSWORD) and taken(path, password=spaced)
    assert taken("/accounts/password/change/", oldpassword=spaced, password1=new, password2=new)
    assert not taken("/my-data/close/", password=NEW) and taken("/my-data/close/", password=new)
