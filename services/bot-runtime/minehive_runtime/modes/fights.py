"""Which monsters a bot has to deal with, and how."""

from minehive_proto.skills.fighting import Defend
from minehive_runtime.body_link.frames import SeenEntity, SeenMonster
from minehive_runtime.modes.diet import BADLY_HURT
from minehive_runtime.modes.odds import TOO_FAST, should_fight
from minehive_runtime.modes.view import View

FLEE_BLOCKS = 20
NEAR = 5
# A monster that hunts within this many blocks will join a fight before that is over.
JOINING = 10
HELP_BLOCKS = 12
# How near these may come when they are after the bot. Any other that shoots is dealt with on sight.
NOTICED = {"witch": 12, "phantom": 10}


def pressing(view: View) -> list[SeenMonster]:
    """Those that cannot be ignored, nearest first."""
    return [
        monster
        for monster in view.senses.monsters
        if monster.distance <= NEAR
        or (monster.after == "me" and monster.distance <= NOTICED.get(monster.name, FLEE_BLOCKS * monster.shoots))
    ]


def has_the_odds(view: View, foes: list[SeenMonster]) -> bool:
    """Against these, and those that would join them."""
    senses = view.senses
    joining = [each for each in senses.monsters if each.after and (each.shoots or each.distance <= JOINING)]
    everyone = foes + [each for each in joining if each not in foes]
    return view.health > BADLY_HURT and should_fight(view.health, senses.inventory, senses.allies, everyone)


def friends_attacker(view: View) -> SeenMonster | None:
    """A creeper is left to the friend's legs, since one more bot beside it only makes a blast likelier."""
    for monster in view.senses.monsters:
        is_near = monster.shoots or monster.distance <= HELP_BLOCKS
        if monster.after == "friend" and is_near and monster.name not in ("creeper", *TOO_FAST):
            return monster if has_the_odds(view, [monster]) else None
    return None


def defence(view: View, target: SeenEntity) -> Defend:
    may_shoot = view.may_spend("bow") and view.may_spend("arrow")
    return Defend(id=target.id, may_shoot=may_shoot, may_take_shield=view.may_spend("shield"))
