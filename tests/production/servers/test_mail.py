import pytest

from tienlen_site import mail
from tienlen_site.environment import CannotStart


@pytest.fixture
def read(monkeypatch):
    def read(url):
        monkeypatch.setenv("TIENLEN_EMAIL_URL", url)
        monkeypatch.setenv("TIENLEN_EMAIL_FROM", "site@example.com")
        return mail.settings()

    return read


@pytest.mark.parametrize(
    ("url", "port", "way"),
    [
        ("smtp://example.com", 587, "TLS"),
        ("smtp://example.com:465", 465, "SSL"),
        ("smtp://example.com:465?tls=True", 465, "SSL"),
        ("smtp://example.com:465?ssl=off", 465, "TLS"),
        ("smtp://example.com:2465/?ssl=True", 2465, "SSL"),
        ("smtp://example.com:587?ssl=true", 587, "TLS"),
        ("smtp://relay:25?tls=off", 25, ""),
        ("smtps://example.com?tls=false", 465, "SSL"),
        ("smtp://localhost", 25, ""),
        ("smtp://localhost:465", 465, ""),
        ("smtp://localhost:587?tls=on", 587, "TLS"),
    ],
)
def test_the_scheme_the_port_and_the_query_choose_the_encryption(read, url, port, way):
    found = read(url)
    assert found["EMAIL_PORT"] == port
    assert "".join(kind for kind in ("SSL", "TLS") if found[f"EMAIL_USE_{kind}"]) == way


def test_an_unknown_option_is_reported_and_a_bad_value_is_refused(read, caplog):
    assert read("smtp://example.com?timeout=3&colour=red")["EMAIL_TIMEOUT"] == 3
    assert "are ignored" in caplog.text
    for query in ("tls=maybe", "timeout=0"):
        with pytest.raises(CannotStart, match=f"TIENLEN_EMAIL_URL: {query.partition('=')[0]} must be"):
            read(f"smtp://example.com?{query}")
