"""The bot runtime: hosts many agents and decides what each does. Internal."""
