"""Who holds what. Claims are judged one after another and the first wins, so there are no ties."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from minehive_proto.basics import new_id
from minehive_proto.cooperation.claims import SITE_SECONDS, Claim, Target, WantedClaim, Wants
from minehive_proto.faults import Fault

LEASE = timedelta(seconds=10)
RENEWED_WITH = timedelta(seconds=7)
GUEST_SECONDS = 60
MAX_PER_GUEST = 4
MAX_OF_GUESTS = 32
MAX_STANDING = 200


def clash(one: Target, other: Target) -> bool:
    """A site does not clash with the blocks in it: a bot that was going for one simply may not dig it any more."""
    if one.entity is not None:
        return one.entity == other.entity
    if one.dimension and other.dimension and one.dimension != other.dimension:
        return False
    if not (one.low and other.low) or (one.kind == "site") != (other.kind == "site"):
        return False
    boxes = (one.low, one.high or one.low), (other.low, other.high or other.low)
    return all(
        max(getattr(low, axis) for low, _ in boxes) <= min(getattr(high, axis) for _, high in boxes) for axis in "xyz"
    )


class ClaimLedger:
    """The claims in force at one moment, and the changes that can be made to them."""

    def __init__(self, stored: Iterable[Claim], now: datetime) -> None:
        self.now = now
        self.claims = [claim for claim in stored if claim.expires_at > now]

    def rival(self, holder: str, target: Target, *, guest: bool = False, besides: str = "") -> Claim | None:
        """A guest's claim holds only against other guests. How long to respect it is up to each body."""
        aside = holder.lower(), besides.lower()
        others = (each for each in self.claims if each.holder.lower() not in aside and (guest or not each.guest))
        return next((each for each in others if clash(target, each.target)), None)

    def sync(self, report: Wants) -> tuple[list[Claim], list[Claim]]:
        """Returns the claims that were made and those that were released. A repeat only renews."""
        held = {WantedClaim(holder=c.holder, target=c.target): c for c in self.claims if c.runtime == report.runtime}
        self.claims = [claim for claim in self.claims if claim.runtime != report.runtime]
        wants = dict.fromkeys(report.wants)
        for want in wants:
            if claim := held.get(want):
                is_due = claim.expires_at - self.now < RENEWED_WITH
                self.claims.append(claim.model_copy(update={"expires_at": self.now + LEASE}) if is_due else claim)
        made = []
        for want in wants:
            if want not in held and not self.rival(want.holder, want.target):
                made.append(Claim(id=new_id(), expires_at=self.now + LEASE, runtime=report.runtime, **dict(want)))
                self.claims.append(made[-1])
        return made, [claim for want, claim in held.items() if want not in wants]

    def stake(self, holder: str, target: Target, seconds: float, *, guest: bool = False) -> Claim:
        """Make or prolong a claim that nobody renews. Returns the one that holds, which may be a rival's."""
        if rival := self.rival(holder, target, guest=guest):
            return rival
        id = next((claim.id for claim in self._standing(holder) if claim.target == target), None) or new_id()
        self._drop(c for c in self._standing(holder) if c.target == target or c.target.kind == target.kind == "intent")
        if guest:
            # The oldest make room. A refusal would show whether earlier claims had hit something of ours.
            seconds = min(seconds, GUEST_SECONDS)
            self._drop([claim for claim in self._standing(holder) if claim.guest][: 1 - MAX_PER_GUEST])
            self._drop([claim for claim in self._standing() if claim.guest][: 1 - MAX_OF_GUESTS])
        elif sum(not claim.guest for claim in self._standing()) >= MAX_STANDING:
            raise Fault("conflict", f"There are {MAX_STANDING} claims already. Release some.")
        expires_at = self.now + timedelta(seconds=seconds)
        self.claims.append(Claim(id=id, holder=holder, target=target, expires_at=expires_at, guest=guest))
        return self.claims[-1]

    def cede(self, holder: str, heir: str, site: Target) -> Claim:
        """The holder gives up all that overlaps the site. Returns the claim that holds, which may be a third's."""
        if third := self.rival(heir, site, besides=holder):
            return third
        ceded = [c for c in self.claims if c.holder.lower() == holder.lower() and clash(site, c.target)]
        self._drop(ceded)
        dimension = site.dimension or next((claim.target.dimension for claim in ceded), None)
        return self.stake(heir, site.model_copy(update={"dimension": dimension}), SITE_SECONDS)

    def release(self, holder: str, target: Target | None) -> None:
        """Without a target, all that the holder has staked."""
        self._drop(
            claim
            for claim in self._standing(holder)
            if target is None or clash(target, claim.target) or claim.target.kind == target.kind == "intent"
        )

    def revoke(self, id: str) -> None:
        claim = next((claim for claim in self.claims if claim.id == id), None)
        if claim is None:
            raise Fault("not_found", "There is no such claim. It may have expired.")
        if claim.runtime:
            raise Fault("conflict", f"{claim.holder} would claim it again. Tell it !stop, or !claimSite(0) for a site.")
        self._drop([claim])

    def _standing(self, holder: str | None = None) -> list[Claim]:
        """Those that no runtime renews, the first to expire first."""
        found = (c for c in self.claims if not c.runtime and (holder is None or c.holder.lower() == holder.lower()))
        return sorted(found, key=lambda claim: claim.expires_at)

    def _drop(self, claims: Iterable[Claim]) -> None:
        ids = {claim.id for claim in claims}
        self.claims = [claim for claim in self.claims if claim.id not in ids]
