"""Who may do what: players' roles, dashboard sessions and the bots' accounts."""
