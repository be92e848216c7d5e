"""The messages and subjects of the five levels of cooperation. The AsyncAPI document covers every module here."""
