"""A provider on loopback that answers in the wire format that the path asks for, and a guard against all others."""

import json
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.support.json_server import json_server
from tests.support.scripted_model import ScriptedModel

DROP = object()
VECTOR = [0.25, 0.5]


class Guard:
    """While it is on, this process reaches only the loopback ports that the test has opened."""

    def __init__(self):
        self.ports = None
        self.refused = []
        sys.addaudithook(self._check)

    def _check(self, event, arguments):
        if self.ports is None or event not in ("socket.connect", "socket.getaddrinfo"):
            return
        host, port = (arguments[1] if event == "socket.connect" else arguments)[:2]
        if host not in ("127.0.0.1", b"127.0.0.1") or port not in self.ports:
            self.refused.append((host, port))
            raise PermissionError(f"The test may not reach {host}:{port}")


GUARD = Guard()


@dataclass
class Request:
    path: str
    headers: dict
    body: dict


class Provider(ScriptedModel):
    """With nothing in its script it says Hello."""

    def __init__(self):
        super().__init__()
        self.seen = []
        self.headers = {}
        self.installed = []
        self.url = ""

    def serve(self, path, content):
        body = json.loads(content or "{}")
        if path == "/api/tags":
            return 200, {"models": self.installed}
        self.seen.append(Request(path, self.headers, body))
        if self.replies and self.replies[0] is DROP:
            del self.replies[0]
            return None
        if not self.replies:
            self.replies.append("Hello")
        status, answer, *headers = self.answer(body)
        return status, _reworded(path.partition("?")[0], body, answer, self.url) if status == 200 else answer, *headers


def _reworded(path, body, answer, url):
    text = answer["choices"][0]["message"]["content"]
    if path.endswith("/v1/messages"):
        usage = {"input_tokens": 20, "output_tokens": 10, "cache_read_input_tokens": 1000}
        message = {"id": "1", "type": "message", "role": "assistant", "model": body["model"], "stop_reason": "end_turn"}
        return message | {"content": [{"type": "text", "text": text}], "usage": usage}
    if path.endswith(":generateContent"):
        candidate = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 20, "candidatesTokenCount": 10, "totalTokenCount": 30}
        return {"candidates": [candidate], "usageMetadata": usage}
    if path.endswith("/responses"):
        part = {"type": "output_text", "text": text, "annotations": []}
        output = [{"type": "message", "id": "1", "role": "assistant", "status": "completed", "content": [part]}]
        response = {"id": "1", "object": "response", "created_at": 1, "status": "completed", "model": body["model"]}
        return response | {"output": output, "usage": {"input_tokens": 20, "output_tokens": 10, "total_tokens": 30}}
    if path == "/api/chat":
        message = {"role": "assistant", "content": text}
        return {"model": body["model"], "message": message, "done": True, "prompt_eval_count": 20, "eval_count": 10}
    if "/predictions" in path:
        urls = {"get": f"{url}/v1/predictions/1", "cancel": f"{url}/v1/predictions/1/cancel"}
        return {"id": "1", "status": "succeeded", "output": [text], "urls": urls}
    if path == "/api/embed":
        return {"embeddings": [VECTOR for _ in body["input"]], "prompt_eval_count": 20}
    if path.endswith(":batchEmbedContents"):
        return {"embeddings": [{"values": VECTOR} for _ in body["requests"]]}
    if path.endswith("/embeddings"):
        rows = [{"object": "embedding", "index": i, "embedding": VECTOR} for i in range(len(body["input"]))]
        usage = {"prompt_tokens": 20, "total_tokens": 20}
        return {"object": "list", "model": body.get("model", ""), "data": rows, "usage": usage}
    return answer | {"created": 1}


@contextmanager
def provider():
    served = Provider()

    def keep(headers):
        served.headers = {name.lower(): value for name, value in headers.items()}

    with json_server(served.serve, keep) as served.url:
        served.spec = {"model": "script", "url": f"{served.url}/v1"}
        GUARD.ports.add(urlsplit(served.url).port)
        yield served
