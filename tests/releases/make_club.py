"""The part of a release's data in which a club's leader plays, climbs the ladder and learns from a review.

Every deal is fair, since the audit must pass, so some steps are repeated until the cards allow them.
"""

from django.contrib.sessions.models import Session

from games import bots, rules
from games.features.coach import drills
from games.features.events import organising
from games.features.milestones import earning
from games.features.reviews import queue, review_requests
from games.features.reviews.models import Review
from games.models import Participant
from games.play import clock, moving, turns
from games.store import settlement, writer
from harness.seeding import sign_in
from tests.clubs.seasons.league import League, leave
from tests.ladder.climbing import Climber
from tests.support import send
from tests.support.circle import Browser
from tests.support.contest import TERMS, Contest
from tests.support.game import Game

HOUSE_RULES = [
    {"first_lead": "lowest", "instant_wins": "all", "finish_on_two": False},
    {"instant_wins": "short", "quad_chops_pair": False},
    {"scoring": "places", "side_payments": False},
]


def fill(sessions_end):
    league = League("Cậu Hai", "Dì Tư", "Mợ Năm", "Bé Na", house_rules={"instant_wins": "off"})
    leader = league.leader
    facts = _club(league) | _house_rules(league.users) | _review(leader) | _ladder(leader)
    session = sign_in(leader)
    Session.objects.filter(pk=session).update(expire_date=sessions_end)
    return facts | _milestones(leader) | {"leader_session": session}


def _play(game, hands=1):
    """Returns the last hand's id, once everyone has left the table."""
    for _ in range(hands):
        game.deal(None)
        game.play_out()
        game.settle()
    hand_id = game.hand["id"]
    leave(game)
    return hand_id


class Night(Contest):
    def __init__(self, league):
        self.organiser, self.users = league.leader, []
        self.id = organising.create(self.organiser, club=league.club, **TERMS | {"rounds": 1}).pk
        for user in league.users:
            self.enter(user)


def _club(league):
    """One season is over, and the second has a night."""
    _play(league.table(), hands=3)
    first_season = [row[:3] for row in league.standings(league.end())]
    night = Night(league).start()
    night.play_round()
    standings = {one.user.name: [one.place, one.net] for one in night.event.entrants.all()}
    code = league.club.code
    answer = Browser(league.leader).get(f"/clubs/{code}.json").json()
    return {
        "club": {"code": code, "answer": answer, "first_season": first_season},
        "night": {"code": night.event.code, "standings": standings},
    }


def _house_rules(users):
    return {"house_rule_hands": [_play(Game(users=users, house_rules=chosen)) for chosen in HOUSE_RULES]}


def _review(user):
    """Reviews their hands until one makes a drill, which they miss."""
    for player in Participant.objects.filter(user=user):
        review_requests.ask(player, is_allowed=lambda: True)
        queue.resume_oldest()
        review = Review.objects.get(player=player)
        for step, mistake in drills.in_review(review).items():
            drills.note_answer(mistake, right=False)
            return {"review": {"hand": player.hand_id, "line": review.line, "drill_step": step}}
    raise AssertionError("No review made a drill. Run this again.")


def _climb(climber, until=lambda position: False):
    """Plays a hand in which the bots pass whenever they may, so that the player nearly always wins."""
    send.ready(climber.code, climber.user.pk)
    with writer.editing(climber.code) as edit:
        while turns.is_live(edit.table) and not until(position := (hand := edit.table.hand).position):
            if (turn := position.turn) is None:
                edit.run(clock.tick, clock.SiteFacts(horizon=edit.now + 10))
            elif turn == 0:
                choice = bots.choose("normal", bots.position_of(hand.record, 0))
                edit.run(turns.apply, 0, choice, f"step{position.step}")
            else:
                action = "pass" if position.pile else rules.format_cards(position.legal_plays(turn)[0].cards)
                edit.run(moving.bot_move, turn, hand.id, position.step, action)
    settlement.settle(climber.code)


def _ladder(user):
    """They win the first rung, and leave the second on their own turn in its second hand."""
    climber = Climber(user)
    while climber.progress["rung"] == 1:
        climber.sit()
        while climber.row.place is None:
            _climb(climber)
    _climb(climber.sit())
    _climb(climber, until=lambda position: position.step > 0 and position.turn == 0)
    assert turns.is_live(climber.table), "That hand ended at once. Run this again."
    hand = climber.table.hand
    climber.leave()
    cards = rules.format_cards(hand.position.hands[0])
    kept = {key: climber.progress[key] for key in ("rung", "won")}
    kept["ladder"] = [
        {key: one[key] for key in ("matches", "wins", "table")} for one in climber.progress["ladder"]
    ]
    return {"ladder": {"answer": kept, "hand": hand.id, "step": hand.position.step, "cards": cards}}


def _milestones(user):
    """The hand in which each was earned. Telling the player of them is what stores them."""
    own = earning.up_to_date(user.pk)
    earning.take_new(own)
    hands = dict(Participant.objects.filter(user=user).values_list("number", "hand"))
    return {"milestones": [hands[number] for number in own.earned.values()]}
