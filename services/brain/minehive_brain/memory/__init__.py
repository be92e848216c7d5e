"""What each bot remembers: conversations, a summary and facts."""
