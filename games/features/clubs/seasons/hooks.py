"""What happens to the seasons when their club changes.

Each is called with the club locked, and takes the seasons' lock, so no table may be locked afterwards.
"""

from games.features.clubs.models import Club
from games.features.clubs.seasons import ending, locking


def club_founded(club: Club) -> None:
    ending.start(club, 1)


def scoring_changed(club: Club) -> None:
    """`club` has the new scoring. A season without a hand just takes it."""
    season = locking.current_season(club.pk)
    if season is None or season.scoring == club.scoring.name:
        return
    # If a waiting season's scoring is back, the new season takes its last hands.
    for earlier in locking.open_seasons(club.pk):
        if earlier.scoring == club.scoring.name:
            ending.give_places(earlier)
    if ending.has_hands(season) or ending.has_hand_in_play(season):
        ending.end_after_its_hands(season)
        ending.start(club, season.number + 1)
    else:
        season.scoring, season.after_result = club.scoring.name, ending.newest_result()
        season.save(update_fields=["scoring", "after_result"])


def club_closed(club: Club) -> None:
    if season := locking.current_season(club.pk):
        ending.end_after_its_hands(season)
