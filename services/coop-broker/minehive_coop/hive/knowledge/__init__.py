"""Pooled observations: what any bot has seen, every plan can use. And where to look when that is not enough."""

from minehive_coop.hive.knowledge.access import advice_on
from minehive_coop.hive.knowledge.depths import presumed
from minehive_coop.hive.knowledge.exploring import furthest_explored
from minehive_coop.hive.knowledge.handlers import serve
from minehive_coop.hive.knowledge.pooling import pooled, usable
from minehive_coop.hive.knowledge.scouts import scouting
from minehive_coop.hive.knowledge.step_findings import learn

__all__ = ["advice_on", "furthest_explored", "learn", "pooled", "presumed", "scouting", "serve", "usable"]
