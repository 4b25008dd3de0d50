from games.features.bot_accounts import offer
from games.pages.offers import Rank
from games.registry import Feature

FEATURE = Feature(offers={Rank.PROGRAMS_TOKEN: offer.programs_token})
