"""The five levels of cooperation: claims, requests, deals, shorthand and votes."""
