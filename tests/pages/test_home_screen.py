import re
import struct
from urllib.parse import urljoin

import pytest

pytestmark = pytest.mark.django_db


def png_size(response):
    assert response["Content-Type"] == "image/png"
    return "{}x{}".format(*struct.unpack(">II", response.content[16:24]))


def test_the_manifest_names_icons_of_the_sizes_that_phones_ask_for(client):
    page = client.get("/").text
    address = re.search(r'rel="manifest" href="(.+?)"', page)[1]
    manifest = client.get(address).json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert f'name="theme-color" content="{manifest["theme_color"]}"' in page
    sizes = [png_size(client.get(urljoin(address, icon["src"]))) for icon in manifest["icons"]]
    assert sizes == [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512", "512x512"]
    assert png_size(client.get(re.search(r'rel="apple-touch-icon" href="(.+?)"', page)[1])) == "180x180"


def test_the_favicon_is_where_browsers_look(client):
    assert png_size(client.get("/favicon.ico", follow=True)) == "48x48"
