"""A player's face, chosen as `common/avatar.js` chooses it at the table."""

from django import template

from games.bots.characters import CHARACTERS
from games.play.table import BOT_NAMES

register = template.Library()

COLOURS = 8
BOT_DRAWINGS = {name: f"bot-{number}" for number, name in enumerate(BOT_NAMES)} | {
    character.name: f"bot-{key}" for key, character in CHARACTERS.items()
}


@register.filter
def face_colour(name: str) -> int:
    total = 0
    for letter in name:
        total = (total * 31 + ord(letter)) % 9973
    return total % COLOURS


@register.filter
def bot_drawing(name: str) -> str:
    """The id of a bot's drawing in faces.svg, and nothing for a person."""
    return BOT_DRAWINGS.get(name, "")
