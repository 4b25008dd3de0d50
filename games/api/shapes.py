"""What several answers share: a named player, an error, and the pages of a list."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from django.http import HttpRequest
from pydantic import BaseModel, ConfigDict, Field

from accounts.models import User

T = TypeVar("T")
Limit = Annotated[int, Field(ge=1, le=100, description="The most items on a page.")]
USUAL_LIMIT = 30


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Error(Shape):
    error: str
    """A code, for the program."""
    message: str
    """For a person, in the language of Accept-Language."""


class Named(Shape):
    name: str
    bot: bool
    """A bot account, or one of the site's own bots."""


def named(user: User) -> dict[str, Any]:
    return {"name": user.name, "bot": user.is_bot}


def answers(shape: type[Shape], *errors: int) -> dict[Any, type[Shape]]:
    """An operation's responses, with the errors that any may have."""
    return {200: shape, frozenset({400, 401, 429, 503, *errors}): Error}


class Page(Shape):
    next: str | None
    """The next page's address, or null on the last."""


def address_with(request: HttpRequest, name: str, value: int) -> str:
    query = request.GET.copy()
    query[name] = str(value)
    return request.build_absolute_uri(f"?{query.urlencode()}")


class Part(Shape):
    """Which part of a list is asked for."""

    limit: Limit = USUAL_LIMIT
    offset: int = Field(0, ge=0, le=1_000_000)
    """How many items to skip."""

    @property
    def span(self) -> slice:
        """With one item more, which tells whether there is a next page."""
        return slice(self.offset, self.offset + self.limit + 1)

    def page(
        self, request: HttpRequest, in_span: Iterable[T], shown: Callable[[T], object]
    ) -> dict[str, Any]:
        found = list(in_span)
        following = address_with(request, "offset", self.span.stop - 1) if len(found) > self.limit else None
        return {"items": [shown(one) for one in found[: self.limit]], "next": following}
