"""Staff who work through one Daphne of a running stack."""

import re
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import psycopg

from harness.client import Player
from harness.server import wait_for

# Of the requests that wait for the log: both are there, or the first nears its time limit.
GATHERED = """
    SELECT 1 FROM pg_locks WHERE relation = 'backoffice_deed'::regclass AND NOT granted
    HAVING COUNT(*) = 2 OR MIN(waitstart) < clock_timestamp() - INTERVAL '1 second'
"""


class Staff(Player):
    def __init__(self, stack, web):
        super().__init__(stack.urls[web])
        self.sign_up()
        stack.sql(
            "UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE WHERE username = %s", self.name
        )

    def fill_in(self, path, **fields):
        """Previews the form if need be. Returns a function that sends it, and says if it was taken."""
        path, fields = f"/admin/{path}/", {"token": uuid4(), "reason": "lý do", **fields}
        page = self.get(path)
        if 'name="confirm"' not in page:
            page = self._send(path, fields)[1]
        fields["confirm"] = re.search(r'name="confirm" value="(\w*)"', page)[1]
        return lambda: self._send(path, fields)[0] != self.url + path

    def act(self, path, **fields):
        assert self.fill_in(path, **fields)(), path

    def _send(self, path, fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        body = urllib.parse.urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        request = urllib.request.Request(self.url + path, body, {"Origin": self.url})
        with self.http.open(request, timeout=60) as response:
            return response.url, response.read().decode()


def at_once(stack, staff, path, **fields):
    """Each sends the form, and all are let into the log together. Returns how many entries that made."""
    forms = [member.fill_in(path, **fields) for member in staff]
    [(before,)] = stack.sql("SELECT COUNT(*) FROM backoffice_deed")
    with ThreadPoolExecutor(len(forms)) as pool, psycopg.connect(stack.database_url) as gate:
        gate.execute("LOCK TABLE backoffice_deed IN SHARE MODE")
        sent = [pool.submit(form) for form in forms]
        wait_for(lambda: gate.execute(GATHERED).fetchone())
        gate.commit()
    assert sum(form.result() for form in sent) >= 1
    return stack.sql("SELECT COUNT(*) FROM backoffice_deed")[0][0] - before


def page_of(stack, player):
    [(pk,)] = stack.sql("SELECT id FROM accounts_user WHERE username = %s", player.name)
    return f"accounts/user/{pk}"


def newest(stack, table):
    """The page of the newest row of a table such as ledger_posting."""
    [(pk,)] = stack.sql(f"SELECT MAX(id) FROM {table}")
    return f"{table.replace('_', '/')}/{pk}"
