"""The services' pure logic, with made-up senses and a virtual clock."""

from collections import Counter
from dataclasses import replace
from uuid import uuid3, uuid4

from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.questions.goal_items import read_items
from minehive_gateway.access.roles import proves_identity
from minehive_gateway.placement.decisions import RuntimeLoad, Uptime, crowded, place
from minehive_runtime.hosting.relocation import next_to_go


@given(st.integers(0, 30), st.lists(st.tuples(st.integers(0, 10), st.integers(1, 10)), max_size=4))
def test_agents_are_placed_in_order_for_as_long_as_there_is_room(count, sizes):
    hosts = [RuntimeLoad(str(number), *size) for number, size in enumerate(sizes)]
    agents = [f"bot{number}" for number in range(count)]
    room = {host.id: max(host.capacity - host.load, 0) for host in hosts}
    placed = place(agents, hosts)
    assert list(placed) == agents[: sum(room.values())]
    assert all(taken <= room[host] for host, taken in Counter(placed.values()).items())


def balance(hosts):
    """Moves agents as the runtimes would. Returns the loads, and each move's two ends."""
    hosts, moves = {host.id: host for host in hosts}, []
    while giver := min(crowded(list(hosts.values())), default=None):
        hosts[giver] = replace(hosts[giver], load=hosts[giver].load - 1)
        taker = place(["bot"], list(hosts.values()))["bot"]
        hosts[taker] = replace(hosts[taker], load=hosts[taker].load + 1)
        moves.append((giver, taker))
        assert len(moves) < 1000
    return [host.load for host in hosts.values()], moves


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(1, 100)), max_size=5))
def test_balancing_comes_to_rest_and_never_sends_an_agent_back(sizes):
    hosts = [
        RuntimeLoad(str(number), int(share * capacity), capacity) for number, (share, capacity) in enumerate(sizes)
    ]
    loads, moves = balance(hosts)
    assert not any((taker, giver) in moves for giver, taker in moves)
    assert all(load <= host.capacity for load, host in zip(loads, hosts, strict=True))


def test_a_new_runtime_takes_load_once_it_has_settled_and_a_small_difference_stays():
    assert balance([RuntimeLoad("a", 8, 100), RuntimeLoad("b", 0, 100)])[0] == [4, 4]
    assert balance([RuntimeLoad("a", 8, 100), RuntimeLoad("b", 0, 100, has_settled=False)])[0] == [8, 0]
    assert balance([RuntimeLoad("a", 55, 100), RuntimeLoad("b", 45, 100)])[0] == [55, 45]
    assert balance([RuntimeLoad("a", 1, 100), RuntimeLoad("b", 0, 100)])[0] == [1, 0]


def test_the_bot_that_has_rested_longest_moves_first_and_a_busy_one_only_if_it_must():
    assert next_to_go({"Busy": None, "Short": 1, "Long": 9}, 3) == "Long"
    assert next_to_go({"Busy": None, "Short": 1}, 3) is None
    assert next_to_go({"Busy": None, "Short": 0}, None) == "Short"
    assert [next_to_go({"Busy": None}, least) for least in (0, None)] == [None, "Busy"]


def test_nothing_expires_until_a_whole_lease_was_watched():
    uptime = Uptime()
    assert [uptime.may_expire(now) for now in range(100, 108)] == [False] * 6 + [True] * 2
    uptime.interrupt()
    assert [uptime.may_expire(now) for now in range(108, 115)] == [False] * 6 + [True]
    assert not uptime.may_expire(130), "a gateway that was frozen heard nothing"


def test_only_an_account_proves_who_is_speaking():
    assert [proves_identity(str(id)) for id in (uuid4(), uuid3(uuid4(), "Owner1"), "x")] == [True, False, False]


def test_no_part_of_a_goal_is_lost_in_reading_it():
    assert read_items('Sure: [{"oak_log": 1}, {"dirt": 2}]') == {"oak_log": 1, "dirt": 2}
    assert read_items('[{"oak_log": 1}, {"dirt": "some"}]') == {}
