"""A runtime's copy of the record, against a made-up broker."""

import pytest

from minehive_proto.basics import Place
from minehive_proto.faults import Fault
from minehive_proto.hive.belongings_sync import BelongingsNews, BelongingsReport
from minehive_proto.world.belongings import Belonging, BelongingRef
from minehive_runtime.body_link.frames import Owned
from minehive_runtime.body_link.orders import ShowBelongings
from minehive_runtime.hosting.belongings_copy import BelongingsCopy


def chest(x: int) -> Belonging:
    return Belonging(world="w", position=Place(x=x, y=0, z=0), block="chest", placed=True)


class Broker:
    """With pages of two."""

    def __init__(self) -> None:
        self.rows: dict[BelongingRef, tuple[int, str, Belonging]] = {}
        self.is_away = False
        self._revision = 0

    async def sync(self, report: BelongingsReport) -> BelongingsNews:
        if self.is_away:
            raise Fault("unavailable", "The broker is away.")
        for ref in report.gone:
            self.rows.pop(ref, None)
        for each in report.changed:
            self._revision += 1
            self.rows[each.ref] = self._revision, report.runtime, each
        page = sorted(row for row in self.rows.values() if row[0] > report.after)[:2]
        return BelongingsNews(
            changed=[each for _, runtime, each in page if runtime != report.runtime],
            own=[each.ref for _, runtime, each in page if runtime == report.runtime],
            revision=page[-1][0] if page else report.after,
            has_more=len(page) == 2,
            total=len(self.rows),
        )


class Runtime:
    def __init__(self, name: str, broker: Broker) -> None:
        self.in_bodies: set[float] = set()
        self.copy = BelongingsCopy(name, broker.sync, self._obey)

    def _obey(self, order: ShowBelongings) -> None:
        self.in_bodies -= {ref.position.x for ref in order.gone}
        self.in_bodies |= {each.position.x for each in order.changed}

    def sees(self, x: int, *, stands: bool = True) -> None:
        (self.in_bodies.add if stands else self.in_bodies.discard)(x)
        self.copy.note(Owned(kind="owned", bot="Andy", ref=chest(x).ref, belonging=chest(x) if stands else None))


async def test_runtimes_learn_what_the_others_place_and_see_go() -> None:
    broker = Broker()
    first, second = Runtime("first", broker), Runtime("second", broker)
    for x in range(5):
        first.sees(x)
    await first.copy.sync()
    await second.copy.sync()
    assert second.in_bodies == {0, 1, 2, 3, 4}

    second.sees(1, stands=False)
    second.sees(7)
    await second.copy.sync()
    await first.copy.sync()
    assert first.in_bodies == second.in_bodies == {0, 2, 3, 4, 7}

    broker.rows.clear()
    await first.copy.sync()
    assert first.in_bodies == set()


async def test_a_change_outlasts_the_brokers_absence() -> None:
    broker = Broker()
    runtime = Runtime("first", broker)
    broker.is_away = True
    runtime.sees(3)
    with pytest.raises(Fault):
        await runtime.copy.sync()
    broker.is_away = False
    await runtime.copy.save()
    assert list(broker.rows) == [chest(3).ref]
