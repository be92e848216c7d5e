"""Works out a bot's answer to a round: by the user's policy, or else its model, or else the default."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from minehive_coop.broker import Broker
from minehive_coop.social import trust
from minehive_coop.social.deals import deal_rows, strategy
from minehive_coop.social.deals.bargaining import Move
from minehive_coop.social.deals.deal import Deal, Round
from minehive_coop.social.deals.terms import Side, check_pair, check_watchable, read_side
from minehive_coop.social.deals.valuation import Appraisal, appraise
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.promises import BotStock
from minehive_coop.tables import deals
from minehive_game.data import GameData
from minehive_proto.agents.messages import Member
from minehive_proto.basics import storable
from minehive_proto.cooperation.deals import DEAL_LEVEL
from minehive_proto.cooperation.requests import REQUEST_SECONDS
from minehive_proto.cooperation.talk import Question
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.faults import Fault
from minehive_proto.policies import Answer, Offer, Terms
from minehive_service.policy_calls import ask_policy

MODEL_SECONDS = 20

_ANSWER = TypeAdapter(Answer)


@dataclass(frozen=True)
class Trader:
    """One of our bots, facing one partner."""

    broker: Broker
    game: GameData
    bot: Member
    partner: str
    standing: TrustScore
    credit: float
    for_guest: bool

    @property
    def gives_nothing_away(self) -> bool:
        """Goods on credit, or below their worth, are gifts too, and those are the owner's choice."""
        return self.for_guest and not self.broker.settings.guest_credit

    async def appraise(self, terms: Round) -> Appraisal:
        return await appraise(self.broker, self.bot, self.partner, self.game, terms, for_guest=self.for_guest)

    def careful(self, terms: Round, appraisal: Appraisal) -> Round:
        """The same terms, but paid in advance if the partner's credit does not cover them."""
        is_exposed = (appraisal.cost > self.credit or self.gives_nothing_away) and not terms.want.is_empty
        return terms.but(first=self.partner) if is_exposed else terms

    def objection(self, appraisal: Appraisal) -> str | None:
        if self.for_guest and strategy.shortchanges(appraisal.cost, appraisal.worth):
            return appraisal.hindrance or f"That is not worth it to {self.bot.name}."
        return appraisal.hindrance


async def meet(broker: Broker, game: GameData, bot: Member, partner: str, *, is_ours: bool, for_guest: bool) -> Trader:
    known = await trust.standings(broker.bus, [partner, bot.name], bot.name)
    if is_ours:
        credit = strategy.credit(known[partner], known[bot.name])
    else:
        async with broker.database.transaction() as connection:
            balance, debtors = await deal_rows.balance_of(connection, partner), await deal_rows.debtors(connection)
        credit = strategy.outsiders_credit(known[partner], balance, debtors)
    return Trader(broker, game, bot, partner, known[partner], credit, for_guest)


async def decide(trader: Trader, deal: Deal) -> tuple[Move, BotStock | None]:
    bot, number = trader.bot.name, len(deal.rounds)
    if deal.foreigner:  # it could not know how long to wait
        async with trader.broker.database.transaction() as connection:
            if await deal_rows.count(connection, deals.c.status == "struck", deal_rows.involves(bot)):
                return Move(bot, "reject", number, reason=f"{bot} is busy with another deal. Try again soon."), None
            if await job_rows.backlog(connection, bot) > REQUEST_SECONDS:
                return Move(bot, "reject", number, reason=f"{bot} is busy with a long job. Try again later."), None
    terms = deal.terms.turned(bot)
    seen = await trader.appraise(terms)
    give, want = (Terms(dict(side.items), side.work_words) for side in (terms.give, terms.want))
    offer = Offer(bot, trader.partner, give, want, seen.cost, seen.worth, trader.standing.score, number)
    default = strategy.default_answer(offer, seen.hindrance, seen.spare)
    if number > 1 and not seen.hindrance and strategy.is_no_worse(terms, deal.rounds[-2]):
        default = Answer("accept")
    is_gift = trader.gives_nothing_away and default.verdict != "accept"
    chosen = ask_policy(trader.broker.policies, "negotiate", offer, _is_sound) or await _ask_model(
        trader, deal, offer, default, may_accept=not trader.objection(seen) and not is_gift
    )
    if chosen and chosen != default:
        with suppress(AnswerNotAllowed):
            return await _move(trader, deal, chosen, seen)
    try:
        move, stock = await _move(trader, deal, default, seen)
    except AnswerNotAllowed as unfit:
        return Move(bot, "reject", number, reason=str(unfit)), None
    if move.terms in deal.rounds:
        return Move(bot, "reject", number, reason=f"{bot} has named its best terms."), None
    return move, stock


class AnswerNotAllowed(Exception):
    """An answer that the bot may not give."""


async def _move(trader: Trader, deal: Deal, answer: Answer, seen: Appraisal) -> tuple[Move, BotStock | None]:
    bot, number = trader.bot.name, len(deal.rounds)
    if answer.verdict == "reject":
        return Move(bot, "reject", number, reason=storable(answer.reason)[:200]), None
    terms = offered = deal.terms.turned(bot)
    if answer.verdict == "counter":
        try:
            terms = terms.but(give=_side(answer.give, terms.give, seen), want=_side(answer.want, terms.want, seen))
            check_pair(terms.give, terms.want)
            if deal.foreigner:
                check_watchable(terms.want)
        except Fault:
            raise AnswerNotAllowed(f"That is not worth it to {bot}.") from None
        seen = await trader.appraise(terms)
    if reason := trader.objection(seen):
        raise AnswerNotAllowed(reason)
    terms = trader.careful(terms, seen)
    if terms == offered:
        return Move(bot, "accept", number, pledge=seen.pledge), seen.stock
    return Move(bot, "counter", number, terms, seen.pledge), seen.stock


def _side(terms: Terms | None, offered: Side, seen: Appraisal) -> Side:
    if terms is None:
        return offered
    game, beside = seen.stock.game, seen.stock.situation.position
    return Side(items=read_side(terms.items, game, beside).items, task=read_side(terms.work, game, beside).task)


def _is_sound(answer: Any) -> bool:
    return isinstance(answer, Answer) and _ANSWER.validate_json(_ANSWER.dump_json(answer), strict=True) == answer


async def _ask_model(trader: Trader, deal: Deal, offer: Offer, default: Answer, *, may_accept: bool) -> Answer | None:
    counter = default if default.verdict == "counter" else strategy.haggle(offer) if may_accept else None
    options = {"accept": Answer("accept") if may_accept else None, "counter": counter}
    answers = {name: each for name, each in options.items() if each}
    if not answers:
        return None
    answers["reject"] = Answer("reject", reason=f"{offer.bot} does not want that.")
    text = (
        f"{offer.partner} (trust {offer.trust:.2f} of 1) offers you {deal.terms.give} for your {deal.terms.want}. "
        f"That saves you about {offer.worth:.0f} s of work and costs you about {offer.cost:.0f} s. "
        f"A counter asks for better terms. By these figures you should {default.verdict}."
    )
    picked = await trader.broker.ask_model(
        trader.bot, deal.caller, Question(text=text, choices=[*answers]), MODEL_SECONDS
    )
    return answers.get(picked.choice or "") if picked else None


def apology(bot: Member) -> str:
    return f"Sorry, deals need cooperation level {DEAL_LEVEL}, and {bot.name} speaks up to {bot.profile.coop_level}."


def shut_out(name: str, bot: str) -> str:
    return f"{bot} does not negotiate with {name}, whose trust is too low. Fulfilled requests earn it back."
