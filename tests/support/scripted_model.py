"""A model that replies from a script, served over loopback HTTP in OpenAI's wire format."""

import json
from contextlib import contextmanager

from tests.support.json_server import json_server

TOKENS_PER_CALL = 30


class ScriptedModel:
    """A reply is a text, None for null content, a dict that is the whole message, a function of the request,
    or (status, error message) with the response's headers as an optional third."""

    def __init__(self):
        self.replies = []
        self.requests = []
        self.spec = None

    def answer(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else (500, "the script has run out")
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, tuple):
            return reply[0], {"error": {"message": reply[1]}}, *reply[2:]
        message = {"role": "assistant", "content": None} | (reply if isinstance(reply, dict) else {"content": reply})
        choice = {"index": 0, "finish_reason": "stop", "message": message}
        usage = {"prompt_tokens": 20, "completion_tokens": 10, "total_tokens": TOKENS_PER_CALL}
        return 200, {"id": "1", "object": "chat.completion", "model": "script", "choices": [choice], "usage": usage}


@contextmanager
def scripted_model():
    model = ScriptedModel()
    with json_server(lambda _, body: model.answer(json.loads(body))) as url:
        model.spec = {"model": "script", "url": f"{url}/v1"}
        yield model
