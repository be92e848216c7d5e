"""A gateway and a runtime, against a stand-in for a proxy with an older server and AuthMe behind it."""

from tests.cli.user import eventually
from tests.support.login_scenes import PASSWORD, login_scenes

LOGIN = "/login ${MINEHIVE_JOIN_SECRET}"
PROFILES = {
    "AuthRight": [LOGIN],
    "AuthWrong": ["/login ${MINEHIVE_JOIN_SECRET_OTHER}"],
    "AuthUnset": ["/login ${MINEHIVE_JOIN_SECRET_UNSET}"],
    "AuthQuoted": ["/lgoin ${MINEHIVE_JOIN_SECRET}"],
    "Traveller": [LOGIN],
}


def test_bots_get_past_a_proxy_and_a_password_that_shows_nowhere(own_stack):
    stack = own_stack
    with login_scenes() as scenes:
        stack.start("gateway")
        secrets = {"MINEHIVE_JOIN_SECRET": PASSWORD, "MINEHIVE_JOIN_SECRET_OTHER": "open-barley"}
        stack.start("runtime", MINEHIVE_SERVER=scenes.address("proxy"), **secrets)
        stack.start_nats()
        stack.start_postgres()
        stack.wait_until_ready("/v1/runtimes")
        for name, commands in PROFILES.items():
            stack.api.post("/v1/agents", json={"name": name, "profile": {"join_commands": commands}}).raise_for_status()

        def becomes(name, state, words=""):
            def look():
                answer = stack.api.get(f"/v1/agents/{name}")
                assert PASSWORD not in answer.text
                return answer.json()["state"] == state and words in (answer.json()["reason"] or "")

            eventually(look)

        becomes("AuthQuoted", "joining", "Unknown command: lgoin [hidden]")
        becomes("AuthRight", "online")
        becomes("AuthWrong", "failed", "refused the password")
        becomes("AuthUnset", "failed", "MINEHIVE_JOIN_SECRET_UNSET, which is not set")
        becomes("Traveller", "online")

        for variable in ("OPENAI_API_KEY", "MINEHIVE_NATS_URL", "MINEHIVE_TOKEN"):
            profile = {"join_commands": [f"/msg Steve ${{{variable}}}"]}
            refused = stack.api.post("/v1/agents", json={"name": "Curious", "profile": profile})
            assert refused.is_client_error and "MINEHIVE_JOIN_SECRET" in refused.text

        assert scenes.told("command", name="AuthRight") == [f"login {PASSWORD}"]
        assert scenes.told("command", name="AuthWrong") == ["login open-barley"]
        # It was sent on to another host, which gets no password.
        assert scenes.told("intent", name="Traveller", scene="open") == [3]
        assert scenes.told("command", name="Traveller") == []
        assert PASSWORD not in stack.log("runtime") + stack.log("gateway")
