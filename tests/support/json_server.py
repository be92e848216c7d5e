import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def json_server(answer, on_headers=lambda _: None):
    """Serves `answer(path, body) -> (status, JSON)` or `(status, JSON, headers)` on loopback. Yields its URL.

    An answer of None drops the connection.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            on_headers(self.headers)
            answered = answer(self.path, self.rfile.read(int(self.headers.get("Content-Length", 0))))
            if answered is None:
                return
            status, content, *headers = answered
            body = json.dumps(content).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            for name, value in dict(*headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
