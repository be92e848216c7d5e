"""What a request, a deal or a vote can ask of a bot: the words and params of each action, and what it comes to."""
