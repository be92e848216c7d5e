"""Look, plan and work, until the server shows the goal met."""
