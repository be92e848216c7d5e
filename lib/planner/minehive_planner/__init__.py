"""The hive planner: a pure function from a goal and pooled state to steps. `solve.plan` is the way in."""
