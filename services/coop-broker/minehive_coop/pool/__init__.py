"""Pooled observations: what any bot has seen, every plan can use. And where to look when that is not enough."""

from minehive_coop.pool.access import advice_on
from minehive_coop.pool.depths import presumed
from minehive_coop.pool.desk import serve
from minehive_coop.pool.exploring import furthest_explored
from minehive_coop.pool.lessons import learn
from minehive_coop.pool.pooling import pooled, usable
from minehive_coop.pool.scouts import scouting

__all__ = ["advice_on", "furthest_explored", "learn", "pooled", "presumed", "scouting", "serve", "usable"]
