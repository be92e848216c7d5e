"""What other services can ask about trust."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from minehive_proto import subjects
from minehive_proto.agents.messages import Empty
from minehive_proto.cooperation import trust
from minehive_proto.policies import Record, Trust
from minehive_reputation import beta
from minehive_reputation.ledger import TrustRecord, account_of, key_of, latest_names
from minehive_service.bus import Bus
from minehive_service.policy_calls import ask_policy
from minehive_service.roster_copy import RosterCopy
from minehive_store.database import Database

MAX_LISTED = 500
DIGITS = 4


class TrustHandlers:
    def __init__(self, database: Database, bus: Bus, policies: dict[str, Any]) -> None:
        self._database = database
        self._bus = bus
        self._policies = policies
        self._roster = RosterCopy(partial(bus.call, subjects.ROSTER))

    async def open(self) -> None:
        await self._bus.serve(trust.TRUST, self.standings)
        await self._bus.serve(trust.LIST_REPUTATIONS, self.reputations)
        await self._bus.serve(trust.EXPLAIN_REPUTATION, self.explain)
        await self._bus.serve(trust.REPUTATION_READY, self._database.ready)

    async def standings(self, query: trust.TrustQuery) -> trust.Standings:
        async with self._database.transaction() as connection:
            accounts = {name: await account_of(connection, name) for name in query.names}
        return trust.Standings(by_name={name: self._standing(each, query.observer) for name, each in accounts.items()})

    async def reputations(self, _: Empty) -> trust.Reputations:
        swarm = [member.name for member in (await self._roster.fresh()).members]
        async with self._database.transaction() as connection:
            names = {key_of(name): name for name in (*await latest_names(connection, MAX_LISTED), *swarm)}
        found = await self.standings(trust.TrustQuery(names=[names[key] for key in sorted(names)]))
        listed = [trust.Reputation(name=name, **dict(each)) for name, each in found.by_name.items()]
        return trust.Reputations(reputations=listed)

    async def explain(self, subject: trust.Subject) -> trust.Explanation:
        async with self._database.transaction() as connection:
            account = await account_of(connection, subject.name)
        standing = self._standing(account, None)
        counted = beta.evidence(account.record)
        by_policy = self._ask_policy(account.record) is not None
        observers = {row.observer: row.conduct["observer"] for row in account.rows if not row.outsider}
        return trust.Explanation(
            name=account.name,
            **dict(standing),
            text=_in_words(account, standing),
            by_observer={name: self._standing(account, name).score for name in observers.values()},
            history=[
                trust.Evidence(**row.conduct, id=row.id, at=row.at, counts=None if by_policy else round(counts, DIGITS))
                for row, counts in zip(account.rows, counted, strict=True)
            ],
        )

    def _standing(self, account: TrustRecord, observer: str | None) -> trust.TrustScore:
        record = replace(account.record, asker=observer and key_of(observer))
        found = self._ask_policy(record) or beta.judge(record)
        score, weight = round(found.score, DIGITS), round(found.weight, DIGITS)
        return trust.TrustScore(score=score, events=account.events, weight=weight, shut_out=bool(found.shut_out))

    def _ask_policy(self, record: Record) -> Trust | None:
        answer: Trust | None = ask_policy(self._policies, "trust", record, _is_sound)
        return answer


def _is_sound(answer: object) -> bool:
    return isinstance(answer, Trust) and 0 <= answer.score <= 1 and 0 <= answer.weight <= 1


def _in_words(account: TrustRecord, standing: trust.TrustScore) -> str:
    kinds = Counter(deed.kind for deed in account.record.deeds)
    record = ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items())) or "no record yet"
    return f"{account.name}: {standing.score:.2f} ({record}){', shut out of deals' if standing.shut_out else ''}"
