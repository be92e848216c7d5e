"""Takes chat forms in, shows the codebook, and starts the sending and the learning."""

from functools import partial

from sqlalchemy import select

from minehive_coop.broker import Broker
from minehive_coop.social.talk import codebook_learning, listening
from minehive_coop.social.talk.sending import deliver
from minehive_coop.tables import traffic
from minehive_proto.cooperation.talk import HEARD_FORM, VOCABULARY, SentLine, TrafficQuery, Vocabulary
from minehive_service.background import repeat

LEARNING_SECONDS = 5


async def serve(broker: Broker) -> None:
    broker.forms["DEF"] = partial(listening.explain, broker)
    await broker.bus.serve(HEARD_FORM, partial(listening.hear, broker))
    await broker.bus.serve(VOCABULARY, partial(_vocabulary, broker))
    broker.tasks.start(broker.pace.keep(partial(deliver, broker)))
    broker.tasks.start(repeat(codebook_learning.CodebookLearner(broker).look, LEARNING_SECONDS))


async def _vocabulary(broker: Broker, query: TrafficQuery) -> Vocabulary:
    sent = select(traffic).where(traffic.c.sent_as.is_not(None))
    async with broker.database.transaction() as connection:
        book = await codebook_learning.load(connection)
        rows = (await connection.execute(sent.order_by(traffic.c.number.desc()).limit(query.recent))).all()
    recent = [SentLine.model_validate(row, from_attributes=True) for row in reversed(rows)]
    return Vocabulary(version=book.version, entries=book.entries, recent=recent)
