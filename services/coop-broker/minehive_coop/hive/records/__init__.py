"""Goals, their steps and their accounts in Postgres."""
