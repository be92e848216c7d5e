"""Encryption at rest, with keys that never reach the database."""

import base64
import hashlib
import json
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from minehive_proto.faults import Fault

SHORTEST_KEY = 32
NO_KEY = f"MINEHIVE_SECRETS_KEY must be a random text of at least {SHORTEST_KEY} characters, without spaces."


class WrongKey(Exception):
    """None of the keys opens it."""


class Keyring:
    """The first key encrypts, and any of them decrypts, so that a key that turns up again can just be added."""

    def __init__(self, keys: str) -> None:
        # The keys are long and random, so a plain hash is enough to bring them to Fernet's length.
        digests = [hashlib.sha256(key.encode()).digest() for key in keys.split() if len(key) >= SHORTEST_KEY]
        self._fernets = [Fernet(base64.urlsafe_b64encode(digest)) for digest in digests]

    def __bool__(self) -> bool:
        return bool(self._fernets)

    def encrypt(self, content: Any) -> str:
        if not self:
            raise Fault("invalid", NO_KEY)
        return self._fernets[0].encrypt(json.dumps(content).encode()).decode()

    def decrypt(self, encrypted: str) -> Any:
        if not self:
            raise WrongKey
        try:
            return json.loads(MultiFernet(self._fernets).decrypt(encrypted))
        except InvalidToken:
            raise WrongKey from None

    def opens(self, encrypted: str) -> bool:
        try:
            self.decrypt(encrypted)
        except WrongKey:
            return False
        return True
