"""Checks of providers' JSON SchemaChecker, and of arguments against them."""
