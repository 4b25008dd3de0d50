from django import template

register = template.Library()


@register.simple_block_tag
def capture(content: str) -> str:
    """Puts a block's text in a variable, since an included template cannot see the page's blocks."""
    return content.strip()
