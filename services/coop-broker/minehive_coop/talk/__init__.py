"""Chat forms in both directions, and level 4: the shorthand that is learned from them."""

from functools import partial

from sqlalchemy import select

from minehive_coop.hall import Hall
from minehive_coop.tables import talk as tables
from minehive_coop.talk import learning, listening
from minehive_coop.talk.courier import Courier
from minehive_proto.cooperation.talk import HEARD_FORM, VOCABULARY, SentLine, TrafficQuery, Vocabulary
from minehive_proto.tasks import repeat

LEARNING_SECONDS = 5


async def serve(hall: Hall) -> None:
    hall.forms["DEF"] = partial(listening.explain, hall)
    await hall.bus.serve(HEARD_FORM, partial(listening.hear, hall))
    await hall.bus.serve(VOCABULARY, partial(_vocabulary, hall))
    hall.tasks.start(hall.pace.keep(Courier(hall).deliver))
    hall.tasks.start(repeat(learning.Learner(hall).look, LEARNING_SECONDS))


async def _vocabulary(hall: Hall, query: TrafficQuery) -> Vocabulary:
    sent = select(tables.traffic).where(tables.traffic.c.sent_as.is_not(None))
    async with hall.database.transaction() as connection:
        book = await learning.load(connection)
        rows = (await connection.execute(sent.order_by(tables.traffic.c.number.desc()).limit(query.recent))).all()
    recent = [SentLine.model_validate(row, from_attributes=True) for row in reversed(rows)]
    return Vocabulary(version=book.version, entries=book.entries, recent=recent)
