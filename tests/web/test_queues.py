import asyncio

import pytest

from tienlen_site.web import limits, queues


@pytest.mark.parametrize("header", [(b"cookie", b"a=b; sessionid=c"), (b"authorization", b"Bearer t")])
async def test_a_players_page_is_served_while_a_crowd_of_visitors_waits(header):
    started, served_all = [], asyncio.Event()

    async def site(scope, receive, send):
        started.append(scope["path"])
        if scope["path"] != "/":
            await served_all.wait()

    def get(path, header):
        return served({"method": "GET", "path": path, "headers": [header]}, None, None)

    served = queues.RequestQueues(site, passwords=site, quick=site, streaming=site)
    crowd = asyncio.gather(*(get("/accounts/login/", (b"cookie", b"csrftoken=x")) for _ in range(20)))
    await asyncio.wait_for(asyncio.create_task(get("/", header)), 30)
    assert "/" in started and len(started) <= 1 + limits.VISITORS_PAGES_AT_ONCE
    served_all.set()
    await crowd
    assert len(started) == 21


async def test_a_players_form_is_served_while_the_mail_server_hangs():
    mail_sent = asyncio.Event()

    async def site(scope, receive, send):
        if "reset" in scope["path"]:
            await mail_sent.wait()

    async def receive():
        return {"body": b"email=an%40example.com"}

    def post(path):
        return served({"method": "POST", "path": path, "headers": []}, receive, None)

    served = queues.RequestQueues(site, passwords=site, quick=site, streaming=site)
    resets = asyncio.gather(*(post("/accounts/password/reset/") for _ in range(limits.PAGES_AT_ONCE)))
    await asyncio.wait_for(asyncio.create_task(post("/tables/new/")), 30)
    mail_sent.set()
    await resets
