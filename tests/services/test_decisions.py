"""The services' pure logic, with made-up senses and a virtual clock."""

from collections import Counter
from uuid import uuid3, uuid4

from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.interpreting import read_items
from minehive_gateway.placement import Host, Vigil, place
from minehive_gateway.roles import proves_identity


@given(st.integers(0, 30), st.lists(st.tuples(st.integers(0, 10), st.integers(1, 10)), max_size=4))
def test_agents_are_placed_in_order_for_as_long_as_there_is_room(count, sizes):
    hosts = [Host(str(number), *size) for number, size in enumerate(sizes)]
    agents = [f"bot{number}" for number in range(count)]
    room = {host.id: max(host.capacity - host.load, 0) for host in hosts}
    placed = place(agents, hosts)
    assert list(placed) == agents[: sum(room.values())]
    assert all(taken <= room[host] for host, taken in Counter(placed.values()).items())


def test_nothing_expires_until_a_whole_lease_was_watched():
    vigil = Vigil()
    assert [vigil.may_expire(now) for now in range(100, 108)] == [False] * 6 + [True] * 2
    vigil.interrupt()
    assert [vigil.may_expire(now) for now in range(108, 115)] == [False] * 6 + [True]
    assert not vigil.may_expire(130), "a gateway that was frozen heard nothing"


def test_only_an_account_proves_who_is_speaking():
    assert [proves_identity(str(id)) for id in (uuid4(), uuid3(uuid4(), "Owner1"), "x")] == [True, False, False]


def test_no_part_of_a_goal_is_lost_in_reading_it():
    assert read_items('Sure: [{"oak_log": 1}, {"dirt": 2}]') == {"oak_log": 1, "dirt": 2}
    assert read_items('[{"oak_log": 1}, {"dirt": "some"}]') == {}
