"""A player's face, chosen as `common/avatar.js` chooses it at the table."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.bots.characters import CHARACTERS
from games.play.table import BOT_NAMES

register = template.Library()

COLOURS = 8
BOT_DRAWINGS = {name: f"bot-{number}" for number, name in enumerate(BOT_NAMES)} | {
    character.name: f"bot-{key}" for key, character in CHARACTERS.items()
}


def face_colour(name: str) -> int:
    total = 0
    for letter in name:
        total = (total * 31 + ord(letter)) % 9973
    return total % COLOURS


@register.simple_tag(takes_context=True)
def face(context: template.Context) -> SafeString:
    """For `site/parts/face.html`. A list has dozens, and template tags would take three times as long."""
    who = context.get("who")
    name = str(context.get("called") or getattr(who, "name", ""))
    inside = name[:1].upper()
    if drawing := BOT_DRAWINGS.get(name) or getattr(who, "avatar", ""):
        drawn = '<svg class="drawn-face"><use href="{}#{}"/></svg>'
        inside = format_html(drawn, static("board/faces.svg"), drawing)
    frame = '<span class="face" data-colour="{}" aria-hidden="true">{}</span>'
    return format_html(frame, face_colour(name), inside)
