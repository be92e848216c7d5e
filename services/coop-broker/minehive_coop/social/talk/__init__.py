"""Chat forms in both directions, and level 4: the shorthand that is learned from them."""

from functools import partial

from sqlalchemy import select

from minehive_coop.broker import Broker
from minehive_coop.social.talk import codebook_learning, listening
from minehive_coop.social.talk.sending import FormSender
from minehive_coop.tables import talk as tables
from minehive_proto.cooperation.talk import HEARD_FORM, VOCABULARY, SentLine, TrafficQuery, Vocabulary
from minehive_service.background import repeat

LEARNING_SECONDS = 5


async def serve(broker: Broker) -> None:
    broker.forms["DEF"] = partial(listening.explain, broker)
    await broker.bus.serve(HEARD_FORM, partial(listening.hear, broker))
    await broker.bus.serve(VOCABULARY, partial(_vocabulary, broker))
    broker.tasks.start(broker.pace.keep(FormSender(broker).deliver))
    broker.tasks.start(repeat(codebook_learning.CodebookLearner(broker).look, LEARNING_SECONDS))


async def _vocabulary(broker: Broker, query: TrafficQuery) -> Vocabulary:
    sent = select(tables.traffic).where(tables.traffic.c.sent_as.is_not(None))
    async with broker.database.transaction() as connection:
        book = await codebook_learning.load(connection)
        rows = (await connection.execute(sent.order_by(tables.traffic.c.number.desc()).limit(query.recent))).all()
    recent = [SentLine.model_validate(row, from_attributes=True) for row in reversed(rows)]
    return Vocabulary(version=book.version, entries=book.entries, recent=recent)
