"""What a deal whose jobs have all ended says of each party."""

from typing import Literal

from minehive_coop.social.deals.deal import Deal
from minehive_proto.cooperation.trust import Conduct

# Whoever got this much more of its goods than it delivered has taken without paying.
BETRAYAL_GAP = 0.5


def settle(deal: Deal) -> Deal:
    verdicts = {party: _verdict(deal, party) for party in deal.parties}
    if traitor := next((party for party, verdict in verdicts.items() if verdict == "betrayed"), None):
        took, owes = deal.side_of(deal.other(traitor)), deal.side_of(traitor)
        return deal.but(status="betrayed", reason=f"{traitor} was given {took}, and did not deliver {owes}.")
    if all(each.status == "done" for each in deal.obligations if each.purpose != "refund"):
        sides = (f"{party}'s {deal.side_of(party)}" for party in deal.parties)
        return deal.but(status="kept", reason=f"The deal was kept: {' for '.join(sides)}.")
    failures = [each for each in deal.obligations if each.status in ("failed", "timed_out", "refused")]
    reason = deal.halted or next(f"{each.party}: {each.reason}" for each in deal.obligations if each.status != "done")
    return deal.but(status="failed" if failures else "interrupted", reason=reason)


def conduct(deal: Deal) -> list[Conduct]:
    """Nothing is said of a party that was never called on, or that our own outage or operator stopped."""
    return [
        Conduct(
            subject=party,
            observer=deal.other(party),
            kind=verdict,
            items=deal.side_of(party).items or deal.side_of(party).materials,
            source=f"deal {deal.id}",
            outsider=deal.other(party) == deal.foreigner,
        )
        for party in deal.parties
        if (verdict := _verdict(deal, party))
    ]


def _verdict(deal: Deal, party: str) -> Literal["kept", "failed", "betrayed"] | None:
    partner, own = deal.other(party), deal.deliveries(party)
    refunds = [each for each in deal.obligations if each.purpose == "refund"]
    if own and all(each.status == "done" for each in own):
        return None if any(each.status == "done" for each in refunds) else "kept"
    if any(each.party == party and each.blame == "doer" for each in deal.obligations):
        gap = deal.share_delivered(partner) - deal.share_delivered(party)
        return "betrayed" if gap >= BETRAYAL_GAP and not refunds else "failed"
    if any(each.party == party and each.blame == "mishap" for each in deal.obligations):
        return "failed"
    stood_up = party == deal.foreigner and any(each.blame == "receiver" for each in deal.deliveries(partner))
    return "failed" if stood_up else None
