import pytest

from accounts.models import User
from games.features.clubs.models import Member
from games.features.clubs.seasons import passing_on, season_queries
from tests.clubs.seasons.league import League, leave, problems
from tests.support.game import RUN, make_guest, make_program, refusal

pytestmark = pytest.mark.usefixtures("clock")


def play(league, clock, winner, *others):
    game = league.table(winner, *others)
    game.quick_hand()
    leave(game)
    clock.shift(1)


def pass_on(league, old, new, leader=None):
    passing_on.pass_on(league.club.pk, leader or league.leader, old, new)


def test_two_names_become_one_player_and_no_podium_changes(clock):
    league = League("an", "Ngoại?", "Ngoại 2?")
    an, old, new = league.users
    play(league, clock, old, an)
    alone = league.end()
    play(league, clock, old, new)
    together = league.end()
    before = league.standings(together)
    for players in ((old, an), (new, an), (old, an), (an, new), (new, old)):
        play(league, clock, *players)
    accounts = list(User.objects.values())

    pass_on(league, old, new)
    assert league.standings() == [(1, "Ngoại 2", 58, 6, 4), (2, "an", -58, 4, 1)]
    assert league.records()["best_run"] == (3, ["Ngoại 2"])
    [met] = season_queries.head_to_heads(league.season, an.pk)
    assert (met.other, met.hands, met.wins, met.losses, met.net) == (new, 4, 1, 3, -58)
    assert league.standings(alone)[0] == (1, "Ngoại 2", 29, 1, 1)
    assert league.standings(together) == before
    assert [(one.old, one.new, one.leader) for one in season_queries.handovers(alone)] == [(old, new, an)]
    assert {member.user for member in league.club.members.current()} == {an, new}
    assert list(User.objects.values()) == accounts
    assert refusal(pass_on, league, old, new) == "no_such_member"
    assert problems() == []


def test_results_are_joined_in_a_season_that_still_waits_for_a_hand(clock, client):
    league = League("an", "Ngoại?", "Ngoại 2?", "bình")
    an, old, new, binh = league.users
    play(league, clock, old, an)
    play(league, clock, new, an)
    game, first = league.table(an, binh), league.season
    game.deal()
    league.change_scoring("places")
    client.force_login(an)
    assert 'id="last-hands"' in client.get(f"/clubs/{league.club.code}/").text
    pass_on(league, old, new)
    game.acts(RUN, "pass", "2S", "pass", "3H")
    game.settle()
    first.refresh_from_db()
    assert (first.is_final, league.standings(first)[0], problems()) == (True, (1, "Ngoại 2", 58, 2, 2), [])
    assert 'id="last-hands"' not in client.get(f"/clubs/{league.club.code}/").text


def test_results_can_be_passed_again_and_to_someone_who_awaits_approval(clock):
    league = League("an", "một?", "hai?", "ba")
    an, first, second, third = league.users
    play(league, clock, first, an)
    league.set_status(first, Member.Status.REMOVED)
    league.set_status(third, Member.Status.WAITING)
    pass_on(league, first, second)
    pass_on(league, second, third)
    assert league.standings()[0] == (1, "ba", 29, 1, 1)
    assert dict(league.club.members.values_list("user", "status")) == {
        an.pk: "active",
        first.pk: "removed",
        second.pk: "left",
        third.pk: "active",
    }
    assert (league.club.members.leaders().count(), problems()) == (1, [])


def test_a_leader_cannot_take_results_or_hand_a_role_around(monkeypatch):
    league, program = League("an", "bình", "cũ?", "mới?", "phó?"), make_program()
    an, registered, old, new, deputy = league.users
    league.admit(program)
    Member.objects.filter(user=deputy).update(role=Member.Role.LEADER)
    assert refusal(pass_on, league, old, an) == "own_results"
    assert refusal(pass_on, league, old, new, registered) == "not_leader"
    assert refusal(pass_on, league, deputy, new) == "is_leader"
    assert refusal(pass_on, league, old, old) == "bad_message"
    for pair in ((registered, new), (old, make_guest()), (make_guest(), new), (old, program)):
        assert refusal(pass_on, league, *pair) == "no_such_member"
    monkeypatch.setattr(passing_on, "MOST_A_SEASON", 0)
    assert refusal(pass_on, league, old, new) == "too_many"
    league.table(an, old).deal()
    assert refusal(pass_on, league, old, new) == "hand_in_play"
    assert league.club.members.current().count() == 6
