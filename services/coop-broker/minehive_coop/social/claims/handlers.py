"""Where claims are made and released: by runtimes, by the operator, and in chat."""

from minehive_coop.broker import Broker, Incoming
from minehive_coop.social.claims import forms
from minehive_coop.social.claims.claim_rows import open_ledger, read_ledger, record_site
from minehive_coop.social.claims.ledger import ClaimLedger
from minehive_coop.social.talk.traffic import post
from minehive_proto.agents.messages import API_CALLER, Empty
from minehive_proto.cooperation import claims
from minehive_proto.cooperation.claims import Board, Claim, ClaimRef, NewSite, Target, Wants
from minehive_proto.faults import Fault
from minehive_service.claims_switch import require_claims
from minehive_service.shared_look import SharedLook

LOOK_GAP_SECONDS = 0.05


class ClaimHandlers:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._transaction = broker.database.transaction
        self._look = SharedLook(self._read, LOOK_GAP_SECONDS)

    async def open(self) -> None:
        self._broker.forms.update(CLAIM=self.hear_claim, RELEASE=self.hear_release, INTENT=self.hear_intent)
        await self._broker.bus.serve(claims.SYNC_CLAIMS, self.sync)
        await self._broker.bus.serve(claims.LIST_CLAIMS, self.board)
        await self._broker.bus.serve(claims.CLAIM_SITE, self.claim_site)
        await self._broker.bus.serve(claims.RELEASE_CLAIM, self.revoke)

    async def sync(self, report: Wants) -> Board:
        """A runtime that neither wants nor holds anything only looks, together with all the others like it."""
        if not report.wants:
            ledger = await self._look.fresh()
            if all(claim.runtime != report.runtime for claim in ledger.claims):
                return _for_runtimes(ledger)
        async with self._transaction() as connection, open_ledger(connection) as ledger:
            made, released = ledger.sync(report)
            for sender, form in forms.announcements(made, released):
                await post(connection, sender, None, form)
            for claim in made:
                await record_site(connection, claim)
        if any(claim.target.kind == "site" for claim in made + released):
            await self._broker.bus.signal(claims.CLAIMS_CHANGED)
        return _for_runtimes(ledger)

    async def board(self, _: Empty) -> Board:
        async with self._transaction() as connection, open_ledger(connection) as ledger:
            return Board(now=ledger.now, claims=ledger.claims)

    async def claim_site(self, new: NewSite) -> Claim:
        holder = new.holder or API_CALLER.name
        claim = await self._stake(holder, Target.site(new.low, new.high, new.dimension), new.seconds)
        if claim.holder != holder:
            raise Fault("conflict", f"That overlaps the {claim.target}, which {claim.holder} has claimed.")
        return claim

    async def revoke(self, ref: ClaimRef) -> Empty:
        async with self._transaction() as connection, open_ledger(connection) as ledger:
            ledger.revoke(ref.id)
        await self._broker.bus.signal(claims.CLAIMS_CHANGED)
        return Empty()

    async def hear_claim(self, heard: Incoming) -> None:
        """A guest is never told that something is taken: by trying, it could find out where the bots are."""
        target, seconds = forms.read_target(heard.rest)
        name, is_guest = heard.sender.name, heard.sender.role == "guest"
        if is_guest and target.kind == "site":
            raise Fault("invalid", f"Sorry, only operators claim sites, and {name} is a guest. You may claim a block.")
        claim = await self._stake(name, target, seconds, guest=is_guest)
        if claim.holder != name and not is_guest:
            async with self._transaction() as connection:
                await post(connection, heard.bot.name, name, f"TAKEN:{target} by {claim.holder}", whisper=heard.whisper)

    async def hear_release(self, heard: Incoming) -> None:
        is_all = heard.rest.strip().lower() == "all"
        await self._release(heard.sender.name, None if is_all else forms.read_target(heard.rest)[0])

    async def hear_intent(self, heard: Incoming) -> None:
        intent, sender = forms.read_intent(heard.rest), heard.sender
        if intent.name == forms.IDLE:
            await self._release(sender.name, intent)
        else:
            await self._stake(sender.name, intent, claims.SITE_SECONDS, guest=sender.role == "guest")

    async def _read(self) -> ClaimLedger:
        async with self._transaction() as connection:
            return await read_ledger(connection)

    async def _stake(self, holder: str, target: Target, seconds: float, *, guest: bool = False) -> Claim:
        require_claims()
        async with self._transaction() as connection, open_ledger(connection) as ledger:
            known = {claim.id for claim in ledger.claims}
            claim = ledger.stake(holder, target, seconds, guest=guest)
            if claim.holder != holder:
                return claim
            if claim.id not in known:
                await record_site(connection, claim)
        await self._broker.bus.signal(claims.CLAIMS_CHANGED)
        return claim

    async def _release(self, holder: str, target: Target | None) -> None:
        async with self._transaction() as connection, open_ledger(connection) as ledger:
            ledger.release(holder, target)
        await self._broker.bus.signal(claims.CLAIMS_CHANGED)


def _for_runtimes(ledger: ClaimLedger) -> Board:
    return Board(now=ledger.now, claims=[claim for claim in ledger.claims if claim.target.kind != "intent"])
