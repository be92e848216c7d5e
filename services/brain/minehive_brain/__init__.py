"""The brain: prompts, model calls and conversations. Internal."""
