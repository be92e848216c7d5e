"""The types of users' policy files: docs/cooperation/policies.md. They are public."""

from minehive_proto.policies.reputation import Deed, Record, Trust

__all__ = ["Deed", "Record", "Trust"]
