"""MineCollab task files: reading them, setting the world up and scoring."""
