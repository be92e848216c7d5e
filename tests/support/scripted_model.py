"""A model that replies from a script, served over loopback HTTP in OpenAI's wire format."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

TOKENS_PER_CALL = 30


class ScriptedModel:
    """A reply is a text, None for null content, a function of the request, or (status, error message)."""

    def __init__(self):
        self.replies = []
        self.requests = []
        self.spec = None

    def answer(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else (500, "the script has run out")
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, tuple):
            return reply[0], {"error": {"message": reply[1]}}
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
        usage = {"prompt_tokens": 20, "completion_tokens": 10, "total_tokens": TOKENS_PER_CALL}
        return 200, {"id": "1", "object": "chat.completion", "model": "script", "choices": [choice], "usage": usage}


@contextmanager
def scripted_model():
    model = ScriptedModel()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status, answer = model.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            body = json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model.spec = {"model": "script", "url": f"http://127.0.0.1:{server.server_port}/v1"}
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield model
        server.shutdown()
