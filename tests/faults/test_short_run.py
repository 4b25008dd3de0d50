"""A short run of the simulator, and proof that each of its checks can fail."""

import asyncio
import copy
import random

import pytest

from tests.faults import checks, event_run, faults
from tests.faults.simulation import Simulation, make_stack

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with make_stack(tmp_path_factory.mktemp("faults"), turn_seconds=12, durable=False) as stack:
        yield stack


@pytest.fixture(scope="module")
def evidence(stack):
    simulation = Simulation(stack, seed=1, tables=3, pause=0.03)
    return asyncio.run(simulation.run(hands=8, fault_count=len(faults.COMMON), longest=4))


@pytest.mark.timeout(600)
def test_nothing_is_lost_while_every_part_is_killed(evidence):
    assert {(fault.action, fault.kind) for fault in evidence.faults} == set(faults.COMMON)
    assert len(evidence.hands) >= 8
    assert checks.breaches(evidence) == {}


def played_hand(evidence):
    return next(hand for hand in evidence.hands.values() if hand["log"] and hand["log"][-1][2])


def time_a_player_out(evidence):
    hand = played_hand(evidence)
    hand["log"][-1][2] = None
    evidence.witnessed[hand["id"], len(hand["log"]) - 1] = (hand["dealt_at"], False)


def rate_a_hand_twice(evidence):
    hand_id, user, before, after = evidence.rating_changes[-1]
    evidence.rating_changes.append((hand_id, user, after, 2 * after - before))
    evidence.ratings[user] = 2 * after - before


def lose_a_clubs_hand(evidence):
    next(hand for hand in evidence.hands.values() if hand["club"])["in_season"] = 0


def deal_to_a_silent_player(evidence):
    [(user, _began, ended)] = evidence.silences
    next(hand for hand in evidence.hands.values() if user in hand["players"])["dealt_at"] = ended


DAMAGE = {
    checks.every_acknowledged_move_is_stored_once: lambda evidence: played_hand(evidence)["log"].pop(),
    checks.every_finished_hand_is_settled_once: lambda evidence: played_hand(evidence).update(payouts=2),
    checks.every_hand_between_people_is_rated_once: rate_a_hand_twice,
    checks.every_hand_of_a_club_counts_once: lose_a_clubs_hand,
    checks.every_client_shows_the_true_state: lambda evidence: min(evidence.shown.items())[1].update(
        balance=-1
    ),
    checks.no_table_is_stuck: lambda evidence: played_hand(evidence).update(finished=False),
    checks.nobody_is_timed_out_for_an_outage: time_a_player_out,
    checks.nobody_long_silent_is_dealt_in: deal_to_a_silent_player,
    checks.the_audit_passes: lambda evidence: vars(evidence).update(audit=(1, "It differs.")),
}


@pytest.mark.parametrize("check", checks.CHECKS)
def test_each_check_notices_its_kind_of_damage(evidence, check):
    damaged = copy.deepcopy(evidence)
    DAMAGE[check](damaged)
    assert list(check(damaged))


@pytest.mark.timeout(600)
def test_an_event_ends_whole_with_a_no_show_and_faults_at_the_turn_of_a_round(stack):
    stack.kill("beat1")
    outcome = asyncio.run(event_run.play(stack, random.Random(1), people=7, rounds=2, hurried=True))
    assert len(outcome.faults) == 2 and outcome.acknowledged and list(outcome.breaches()) == []
    outcome.tables.add(0)
    assert list(outcome.breaches()) == ["A round was opened twice."]
