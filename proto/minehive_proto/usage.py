"""Messages about what the models have cost."""

from minehive_proto.basics import Message


class UsageQuery(Message):
    pass


class Usage(Message):
    pass
