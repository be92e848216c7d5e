"""Sends the posted forms on their way: short where all concerned know the codebook, and aloud where need be."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.broker import Broker
from minehive_coop.social.talk import codebook_learning
from minehive_coop.social.talk.codebook_learning import SHORTHAND_LEVEL
from minehive_coop.social.talk.shorthand import Codebook
from minehive_coop.tables import pupils, traffic
from minehive_proto.agents.messages import Member
from minehive_proto.cooperation.talk import SPEAK, Utterance
from minehive_proto.events import Event
from minehive_proto.faults import Fault

BATCH = 200


@dataclass(frozen=True)
class PostedForm:
    sender: str
    target: str | None
    form: str
    whisper: bool
    aloud: bool
    sent_as: str = ""


def compose(letter: PostedForm, book: Codebook, levels: Mapping[str, int], taught: dict[str, int]) -> list[PostedForm]:
    """The lessons that its readers lack, then the letter.

    `levels` has our bots, and `taught` the version that each reader knows, which is brought up to date. A foreigner
    is in `taught` only if it has asked. Both are by names in lower case.
    """

    def speaks(name: str) -> bool:
        return levels.get(name, 0) >= SHORTHAND_LEVEL

    sender, target = letter.sender.lower(), (letter.target or "").lower()
    readers = {sender, target} if target else levels.keys()
    is_foreign = bool(target) and target not in levels
    understood = speaks(sender) and (target in taught if is_foreign else all(map(speaks, readers)))
    # A server expands the @a of a whisper, and what is announced to everyone is for people too.
    short = book.shorten(letter.form) if understood and not letter.whisper and not letter.aloud else letter.form
    if short == letter.form:
        return [replace(letter, sent_as=letter.form)]
    # Our bots all hear a lesson that one of them needs.
    learners = {target} if is_foreign else readers
    lessons = book.lessons(min(taught.get(name, 0) for name in learners))
    if lessons:
        taught |= dict.fromkeys(learners if is_foreign else filter(speaks, levels), book.version)
    to = letter.target if is_foreign else None
    return [
        *(PostedForm(letter.sender, to, each, is_foreign, False, each) for each in lessons),
        replace(letter, sent_as=short),
    ]


async def deliver(broker: Broker) -> None:
    unsent = select(traffic).where(traffic.c.sent_as.is_(None)).order_by(traffic.c.number).limit(BATCH)
    if not (await broker.database.execute(unsent.limit(1))).first():
        return
    members = (await broker.crew.roster()).by_key
    levels = {name: member.profile.coop_level for name, member in members.items()}
    letters: dict[str, list[PostedForm]] = defaultdict(list)
    marks = []
    async with broker.database.transaction(locking="traffic") as connection:
        book = await codebook_learning.load(connection)
        before = {row.name: row.version for row in await connection.execute(select(pupils))}
        taught = dict(before)
        for row in (await connection.execute(unsent)).all():
            posted = PostedForm(row.sender, row.target, row.form, row.whisper, row.aloud)
            *lessons, letter = composed = compose(posted, book, levels, taught)
            if lessons:
                await connection.execute(insert(traffic), [vars(lesson) for lesson in lessons])
            marks.append({"sent": row.number, "sent_as": letter.sent_as})
            letters[letter.sender.lower()] += composed
        if marks:
            await connection.execute(update(traffic).where(traffic.c.number == bindparam("sent")), marks)
        for name, version in taught.items() - before.items():
            await enrol(connection, name, version)
    await asyncio.gather(
        *(_say(broker, members[name], its, members) for name, its in letters.items() if name in members)
    )


async def _say(broker: Broker, sender: Member, letters: Sequence[PostedForm], ours: Collection[str]) -> None:
    """At most once: a reader in the game has a deadline of its own."""
    for letter in letters:
        facts = {"sender": letter.sender, "target": letter.target, "form": letter.form, "sent_as": letter.sent_as}
        await broker.bus.announce(Event(type="coop.said", data=facts))
    for letter in letters:
        is_needed = letter.aloud or (letter.target is not None and letter.target.lower() not in ours)
        if is_needed or broker.settings.chat_mirror:
            utterance = Utterance(
                agent=sender.ref,
                target=letter.target,
                form=letter.sent_as,
                whisper=letter.whisper,
                may_be_dropped=not is_needed and not letter.form.startswith("DEF:"),
            )
            try:
                await broker.bus.call(SPEAK.at(sender.runtime), utterance)
            except Fault:
                return


async def enrol(connection: AsyncConnection, name: str, version: int) -> None:
    upsert = postgresql.insert(pupils).values(name=name.lower(), version=version)
    await connection.execute(upsert.on_conflict_do_update(index_elements=["name"], set_={"version": version}))
