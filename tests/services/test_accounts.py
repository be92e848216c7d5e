"""Microsoft accounts, against a loopback stand-in for Microsoft's, Xbox's and Mojang's services."""

from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tests.cli.user import User, eventually
from tests.support.game import Game
from tests.support.json_server import json_server
from tests.support.stack import TOKEN

PRELOAD = Path(__file__).parents[1] / "support" / "microsoft.js"


class Microsoft:
    """Every token expires at once and a refresh token works once, so each login must use what the last one stored."""

    def __init__(self):
        self.issued = 0
        self.revoked = False
        self.failing = {}

    def answer(self, path, body):
        if path in self.failing:
            return self.failing[path], {}
        if path == "/oauth20_connect.srf":
            code = {"user_code": "AB12CD", "device_code": "device", "verification_uri": "http://127.0.0.1/link"}
            return 200, code | {"expires_in": 60, "interval": 0.05}
        if path == "/oauth20_token.srf":
            used = parse_qs(body.decode()).get("refresh_token")
            if used and (self.revoked or used != [f"secret-refresh-{self.issued}"]):
                return 400, {"error": "invalid_grant"}
            self.issued += 1
            return 200, {
                "access_token": "secret-msa",
                "refresh_token": f"secret-refresh-{self.issued}",
                "expires_in": 0,
            }
        if path.endswith(("/authenticate", "/authorize")):
            claims = {"xui": [{"uhs": "hash"}]}
            return 200, {"Token": "secret-xbox", "NotAfter": "2000-01-01T00:00:00Z", "DisplayClaims": claims}
        if path == "/authentication/login_with_xbox":
            return 200, {"access_token": "secret-minecraft", "expires_in": 0}
        if path == "/minecraft/profile":
            return 200, {"id": "0123456789ab4def8123456789abcdef", "name": "RealName"}
        return 404, {}


@pytest.mark.long
def test_an_account_is_signed_in_once_and_then_used_and_renewed_by_any_runtime(own_stack, tmp_path):
    stack, microsoft = own_stack, Microsoft()
    with json_server(microsoft.answer) as url:
        stand_in = {"NODE_OPTIONS": f'--require "{PRELOAD.as_posix()}"', "MINEHIVE_TEST_MICROSOFT": url}
        stack.start_world()
        for service in ("gateway", "runtime"):
            stack.start(service, **stand_in)
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready("/v1/agents")
        game = Game(stack)

        def login(name):
            return User(tmp_path).run("login", name, MINEHIVE_URL=stack.api.base_url, MINEHIVE_TOKEN=TOKEN, **stand_in)

        def comes_online_by_renewing():
            before = microsoft.issued
            eventually(lambda: microsoft.issued > before and game.agent("RealName")["state"] == "online")

        for status, words in ((503, "profile service failed (503)"), (404, "does not own Minecraft")):
            microsoft.failing = {"/minecraft/profile": status}
            assert words in " ".join(login("RealName").stderr.split())
        microsoft.failing = {}
        wrong = login("Andy")
        assert wrong.returncode == 2 and "minehive login RealName" in wrong.stderr
        done = login("RealName")
        assert done.returncode == 0 and "AB12CD" in done.stderr
        stack.api.post("/v1/agents", json={"name": "RealName"})
        comes_online_by_renewing()
        stack.stop("runtime")
        stack.start("runtime", "runtime-2", **stand_in)
        comes_online_by_renewing()
        assert game.players() == ["RealName"]

        microsoft.failing = {"/oauth20_token.srf": 503}
        game.rcon("kick RealName")
        eventually(lambda: "could not be signed in just now" in game.agent("RealName")["reason"])
        microsoft.failing = {}
        comes_online_by_renewing()

        microsoft.revoked = True
        game.rcon("kick RealName")
        eventually(lambda: game.agent("RealName")["state"] == "failed")
        assert "minehive login" in game.agent("RealName")["reason"]
        microsoft.revoked = False
        assert login("RealName").returncode == 0
        eventually(lambda: game.agent("RealName")["state"] == "online")
    logs = "".join(stack.log(name) for name in ("gateway", "runtime", "runtime-2"))
    assert "secret-" not in logs + done.stdout + done.stderr + stack.api.get("/v1/agents").text
