import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.translation import trans_real

from accounts.guests import guest_accounts
from accounts.own_site.models import Joining, SiteSettings
from games.features.clubs import membership
from games.features.help import figures
from games.features.help.topics import TOPICS
from harness.server import ROOT

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

TEXTS = {path.stem: path.read_text() for path in (ROOT / "templates/help/topics").iterdir()}


def answers(client, name, language="en"):
    client.cookies["django_language"] = language
    response = client.get(f"/help/{name}/")
    assert response.status_code == 200
    return re.search(r'answers">(.*?)</article>', response.text, re.DOTALL)[1]


def words(client, name, language="en"):
    return unescape(strip_tags(answers(client, name, language)))


def test_a_visitor_finds_the_rules_and_every_topic_even_on_a_site_by_invitation(client):
    SiteSettings(pk=1, joining=Joining.BY_CODE, invitation_code="open sesame").save()
    tiles = re.findall(r'class="tile[^"]*" href="([^"]+)"', client.get("/help/").text)
    assert tiles == ["/rules/", *(f"/help/{name}/" for name in TOPICS)]
    assert TEXTS.keys() == TOPICS.keys()
    page = client.get("/help/guests/").text
    assert "invitation code" in words(client, "guests") and "open sesame" not in page


def test_an_unknown_topic_is_not_found(client):
    assert client.get("/help/link/").status_code == 404


@pytest.mark.parametrize("name", TOPICS)
def test_a_topic_is_whole_in_both_languages_and_names_buttons_as_they_are_labelled(client, name):
    english, vietnamese = answers(client, name), answers(client, name, "vi")
    assert set(re.findall(r"<(?:h2|p)>.*", english)).isdisjoint(re.findall(r"<(?:h2|p)>.*", vietnamese))
    assert sorted(re.findall(r"\d+", english)) == sorted(re.findall(r"\d+", vietnamese))
    labels = {
        (str(key).split("\x04")[-1], text) for key, text in trans_real.translation("vi")._catalog.items()
    }
    named = zip(*(re.findall("<b>(.*?)</b>", page) for page in (english, vietnamese)), strict=True)
    assert [pair for pair in named if pair not in labels] == []


def test_every_number_is_a_figure_and_every_figure_is_quoted():
    texts = "".join(TEXTS.values())
    assert re.findall(r"\b\d+", texts) == []
    quoted = set(re.findall(r"{{ (\w+) }}", texts)) - {"site_zone"}
    assert quoted == figures.of(SiteSettings()).keys()


def test_a_number_follows_its_constant(client, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 77)
    assert "A club takes 77 members" in words(client, "clubs")
    assert "tối đa 12 điểm" in words(client, "ratings", "vi")
    assert "starts at 1500." in words(client, "ratings")


def test_help_follows_the_sites_own_settings(client):
    SiteSettings(pk=1, welcome_chips=12_000, relief_chips=3000).save()
    assert "được tặng 12.000 xu" in words(client, "chips", "vi")
    assert "claim 3,000 more" in words(client, "chips")
    assert "Type a name" in words(client, "guests")

    SiteSettings(pk=1, welcome_chips=0, relief_chips=0, joining=Joining.NO_GUESTS).save()
    assert "You get 0" not in words(client, "chips") and "claim" not in words(client, "chips")
    assert "Type a name" not in words(client, "guests")


def test_only_a_guest_is_offered_a_password(client):
    offer = f'href="{reverse("account_keep")}"'
    assert offer not in answers(client, "guests")
    client.force_login(guest_accounts.create("Lan"))
    assert offer in answers(client, "guests")


def test_every_link_to_help_leads_to_a_topic_and_a_question():
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    links = re.findall(r' topic="(\w+)"(?: at="([\w-]+)")?', templates)
    links += re.findall(r"""url ['"]help_topic['"] ['"](\w+)['"] %}(?:#([\w-]+))?""", templates)
    assert links
    assert [(name, at) for name, at in links if (f'id="{at}"' if at else "id=") not in TEXTS[name]] == []
