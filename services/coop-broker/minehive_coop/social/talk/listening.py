"""Takes in the chat forms of players and foreign bots, and answers their questions about the codebook."""

from sqlalchemy import insert, select

from minehive_coop.broker import Broker, Incoming
from minehive_coop.social.talk import codebook_learning
from minehive_coop.social.talk.codebook_learning import SHORTHAND_LEVEL
from minehive_coop.social.talk.sending import enrol
from minehive_coop.social.talk.shorthand import definition
from minehive_coop.social.talk.traffic import post
from minehive_coop.tables import traffic
from minehive_proto.cooperation.forms import Form, read_form
from minehive_proto.cooperation.talk import HeardForm, Understood
from minehive_proto.faults import Fault
from minehive_store.database import from_now

SECONDS_BETWEEN_COURSES = 60


async def hear(broker: Broker, heard: HeardForm) -> Understood:
    said = read_form(heard.line)
    form = await _expanded(broker, said) if said and not said.keyword else said
    if said is None or form is None or form.keyword not in broker.forms:
        return Understood(is_form=False)
    bot = (await broker.crew.roster()).named(heard.bot)
    if bot is None:
        raise Fault("stale", f"{heard.bot} has been stopped.")
    if not said.keyword:
        _require_shorthand(bot.profile.coop_level)
    row = {"sender": heard.sender.name, "target": said.target, "form": str(form), "sent_as": str(said)}
    await broker.database.execute(insert(traffic).values(**row, whisper=heard.whisper, aloud=True))
    await broker.forms[form.keyword](Incoming(heard.sender, bot, form.rest, heard.whisper))
    broker.pace.quicken()
    return Understood(is_form=True)


async def explain(broker: Broker, asked: Incoming) -> None:
    """`DEF:?` asks to be taught all entries, `DEF:C` for one, and `DEF:C@1,2,3` for what that stands for."""
    _require_shorthand(asked.bot.profile.coop_level)
    subject, name = asked.rest.strip(), asked.sender.name
    async with broker.database.transaction() as connection:
        book = await codebook_learning.load(connection)
        if subject == "?":
            lately = traffic.c.whisper & traffic.c.form.regexp_match("^DEF:[0-9]")
            lately &= traffic.c.at > from_now(-SECONDS_BETWEEN_COURSES)
            if await connection.scalar(
                select(traffic.c.number).where(lately, traffic.c.sender == asked.bot.name).limit(1)
            ):
                raise Fault("conflict", "I have just been teaching. Ask again in a minute.")
            await enrol(connection, name, book.version)
            answers = book.lessons(0) or ["DEF:0"]
        elif meaning := book.expand(subject):
            answers = [f"DEF:{subject} means {meaning}"]
        else:
            answers = [definition(entry) for entry in book.entries if entry.code == subject.upper()]
        if not answers:
            raise Fault("not_found", "That is not in our codebook. DEF:? gets you all of it.")
        for answer in answers:
            await post(connection, asked.bot.name, name, answer, whisper=asked.whisper or subject == "?", aloud=True)


async def _expanded(broker: Broker, short: Form) -> Form | None:
    async with broker.database.transaction() as connection:
        return read_form((await codebook_learning.load(connection)).expand(short.rest) or "")


def _require_shorthand(level: int) -> None:
    if level < SHORTHAND_LEVEL:
        raise Fault(
            "invalid", f"Sorry, I speak cooperation up to level {level}, without shorthand. Please say it in full."
        )
