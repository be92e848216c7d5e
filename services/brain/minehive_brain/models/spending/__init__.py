"""Budgets, rate limits, pauses and queues, held in Postgres for all copies of the brain."""
