"""How far a goal has come and what follows from that, as pure functions of its steps."""
