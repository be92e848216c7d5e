from minehive_game.work.give import Give
from minehive_proto.basics import Items


class Gather(Give):
    """Get this many new ones, with whatever tools that takes, and hand them over."""

    action = "gather"
    example = '{"item":"oak_log","count":8}'
    commands = ("collectBlocks", "givePlayer")
    is_long = True

    @property
    def seconds_allowed(self) -> float:
        return min(300 + 10 * self.count, 3600)

    @property
    def fetches(self) -> Items:
        return self.delivers
