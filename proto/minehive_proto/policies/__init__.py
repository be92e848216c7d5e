"""The types of users' policy files: docs/cooperation/policies.md. They are public."""

from minehive_proto.policies.negotiation import Answer, Offer, Terms
from minehive_proto.policies.reputation import Deed, Record, Trust
from minehive_proto.policies.voting import Ballot, Motion, Poll

__all__ = ["Answer", "Ballot", "Deed", "Motion", "Offer", "Poll", "Record", "Terms", "Trust"]
