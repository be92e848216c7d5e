"""`minehive scale` for containers, against a stand-in for Docker's HTTP API. test_up.py scales processes."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest

from minehive._errors import Problem
from minehive._launcher.containers import scale_containers

LABEL = "com.docker.compose."


class Engine(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.containers = {}
        self.stops = []
        self.state_after_start = "running"

    def add(self, project, service, number, oneoff=False):
        facts = {"project": project, "service": service, "container-number": number, "oneoff": oneoff}
        config = {"Labels": {LABEL + key: str(value) for key, value in facts.items()}, "Hostname": "its-own"}
        config |= {"Image": "a-name", "Env": ["A=1"], "StopTimeout": 45, "HostConfig": {"Binds": ["secret:/secret:ro"]}}
        config["NetworkingConfig"] = {"EndpointsConfig": {f"{project}_default": {"IPAddress": "10.0.0.2"}}}
        self.create(f"{project}-{service}-{number}", config)["State"]["Status"] = "running"

    def create(self, name, config):
        assert name not in self.containers
        networks = {"Networks": config.pop("NetworkingConfig")["EndpointsConfig"]}
        made = {"Id": name, "Name": f"/{name}", "Image": "sha256:1", "Config": config, "NetworkSettings": networks}
        made |= {
            "HostConfig": config.pop("HostConfig"),
            "State": {"Status": "created", "Health": {"Status": "healthy"}},
        }
        return self.containers.setdefault(name, made)

    def answer(self, method, path, query, body):
        match method, *re.sub(r"^/v[\d.]+/|^/", "", path).split("/"):
            case "GET", "version":
                return {"ApiVersion": "1.47"}
            case "GET", "containers", "json":
                wanted = {tuple(label.split("=")) for label in json.loads(query["filters"][0])["label"]}
                return [
                    {"Id": id} for id, each in self.containers.items() if wanted <= each["Config"]["Labels"].items()
                ]
            case "GET", "containers", id, "json":
                return self.containers[id]
            case "POST", "containers", "create":
                return self.create(query["name"][0], json.loads(body))
            case "POST", "containers", id, "start":
                self.containers[id]["State"]["Status"] = self.state_after_start
            case "POST", "containers", id, "stop":
                self.stops.append((id, query["t"][0]))
            case "DELETE", "containers", id:
                del self.containers[id]
        return {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(self.command, url.path, parse_qs(url.query), body)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def engine(monkeypatch):
    with Engine() as engine:
        Thread(target=engine.serve_forever, args=(0.02,), daemon=True).start()
        engine.url = f"tcp://127.0.0.1:{engine.server_port}"
        monkeypatch.setenv("DOCKER_HOST", engine.url)
        monkeypatch.delenv("DOCKER_TLS_VERIFY", raising=False)
        engine.add("minehive", "bot-runtime", 2)
        engine.add("minehive", "bot-runtime", 9, oneoff=True)
        engine.add("minehive", "brain", 1)
        engine.add("other", "bot-runtime", 1)
        yield engine
        engine.shutdown()


def test_containers_are_copied_and_then_drained(engine, user):
    bystanders = engine.containers.keys() - {"minehive-bot-runtime-2"}
    assert user.run("scale", 3, DOCKER_HOST=engine.url).stdout == "3 runtimes are running.\n"
    assert engine.containers.keys() - bystanders == {f"minehive-bot-runtime-{number}" for number in (1, 2, 3)}
    original, copy = (engine.containers[f"minehive-bot-runtime-{number}"] for number in (2, 3))
    assert (copy["State"]["Status"], copy["HostConfig"]) == ("running", original["HostConfig"])
    labels = original["Config"]["Labels"] | {f"{LABEL}container-number": "3"}
    assert copy["Config"] == {"Labels": labels, "Image": "sha256:1", "Env": ["A=1"], "StopTimeout": 45}
    assert copy["NetworkSettings"]["Networks"] == {"minehive_default": {"Aliases": ["bot-runtime"]}}

    scale_containers("minehive", 1)
    assert sorted(engine.stops) == [("minehive-bot-runtime-2", "45"), ("minehive-bot-runtime-3", "45")]
    assert engine.containers.keys() - bystanders == {"minehive-bot-runtime-1"}


def test_a_copy_that_dies_is_named(engine):
    engine.state_after_start = "exited"
    with pytest.raises(Problem, match="docker logs minehive-bot-runtime-1"):
        scale_containers("minehive", 2)


def test_with_nothing_to_scale_it_says_where_it_looked(engine, user):
    with pytest.raises(Problem, match="project unknown"):
        scale_containers("unknown", 2)
    refused = user.run("scale", 2, DOCKER_HOST=f"unix://{user.folder}/no.sock")
    assert refused.returncode == 1
    assert "no `minehive up`" in refused.stderr and "no Docker engine" in refused.stderr
