"""What the broker and other bots can have a bot say, decide or hear."""

from contextlib import suppress

from minehive_proto.agents.messages import Empty
from minehive_proto.basics import MAX_TEXT_CHARACTERS
from minehive_proto.cooperation import talk
from minehive_proto.cooperation.talk import Choice, Question, QuestionFor, Remark, RemarkFor, Utterance
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Line
from minehive_runtime.hosting.agent import Agent
from minehive_runtime.hosting.host import Host
from minehive_runtime.prompting import remarks
from minehive_runtime.prompting.asking_the_model import consult, note
from minehive_runtime.turns.hive_hold import HiveHold


async def serve(host: Host) -> None:
    async def speak(said: Utterance) -> Empty:
        host.agent_for_work(said.agent).parts.voice.say_form(said)
        return Empty()

    async def ask_model(asked: QuestionFor) -> Choice:
        parts = host.agent_for_work(asked.agent).parts
        return await consult(parts, asked.caller, talk.CHOOSE, question=asked.question)

    async def hear_remark(heard: RemarkFor) -> Empty:
        agent, remark = host.agent_for_work(heard.agent), heard.remark
        partners = agent.parts.session.partners
        if remark.kind == "end":
            partners.discard(remark.sender.name)
        elif remark.kind == "start" or remark.sender.name in partners:
            partners.add(remark.sender.name)
            agent.parts.tasks.start(_answer(agent, remark))
        return Empty()

    await host.bus.serve(talk.SPEAK.at(host.id), speak)
    await host.bus.serve(talk.ASK_MODEL.at(host.id), ask_model)
    await host.bus.serve(talk.HEAR_REMARK.at(host.id), hear_remark)


async def _answer(agent: Agent, remark: Remark) -> None:
    """After the turn of its goal or of another talk that the bot may be in, unless it was stopped meanwhile."""
    parts = agent.parts
    await HiveHold(parts).until_free()
    stops = parts.arbiter.stops
    async with agent.messages.own_turns.one_at_a_time():
        if remark.sender.name in parts.session.partners:
            await _take_turn(agent, remark, was_stopped=parts.arbiter.stops != stops)


async def _take_turn(agent: Agent, remark: Remark, *, was_stopped: bool) -> None:
    """A conversation that cannot go on, for whatever cause, is ended on both sides."""
    parts, sender = agent.parts, remark.sender
    news = Line(role="user", content=f"{sender.name}: {talk.FROM_OTHER_BOT} {remark.text}")
    cause = remarks.RemarkChain(remark, parts.body.senses)
    remarks.cause_in_hand.set(cause)
    try:
        if was_stopped or (parts.arbiter.job and not await _is_worth_a_pause(agent, remark)):
            await note(parts, sender, news)
            return
        answer = await agent.messages.take_turn(sender, news, lambda _: None, thread=sender.name)
        if not cause.is_answered and sender.name in parts.session.partners and answer.status != "interrupted":
            await remarks.send(parts, sender.role, sender.name, answer.text[:MAX_TEXT_CHARACTERS], "reply")
    except Fault:
        with suppress(Fault):
            await remarks.send(parts, sender.role, sender.name, "", "end")


async def _is_worth_a_pause(agent: Agent, remark: Remark) -> bool:
    text = f"{remark.sender.name}: {remark.text}"[:MAX_TEXT_CHARACTERS]
    question = Question(text=text, choices=["respond", "ignore"], prompt="bot_responder")
    return (await consult(agent.parts, remark.sender, talk.CHOOSE, question=question)).choice == "respond"
