"""What each of a seat's decisions cost, judged from what that seat could see. Pure, like the bots."""

from games.review.hand import BadSeat, review

__all__ = ["BadSeat", "review"]
