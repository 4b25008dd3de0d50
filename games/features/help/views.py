from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.own_site.models import SiteSettings
from games.features.help import figures
from games.features.help.topics import TOPICS


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help/help.html", {"topics": TOPICS})


@require_safe
def topic_page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in TOPICS:
        raise Http404
    context = {"topics": TOPICS, "topic": TOPICS[name], "text": f"help/topics/{name}.html"}
    return render(request, "help/topic.html", {**context, **figures.of(SiteSettings.of(request))})
