"""Sign-in codes, which stand in for the API token in a link. Every copy of the gateway can check one by itself."""

import hmac

CODE_SECONDS = 15 * 60


def make_code(token: str, now: float) -> str:
    return _signed(token, str(int(now) + CODE_SECONDS))


def is_valid(code: str, token: str, now: float) -> bool:
    expiry = code.partition("-")[0]
    return code.isascii() and hmac.compare_digest(code, _signed(token, expiry)) and now < int(expiry)


def _signed(token: str, expiry: str) -> str:
    return f"{expiry}-{hmac.new(token.encode(), f'sign in until {expiry}'.encode(), 'sha256').hexdigest()[:32]}"
