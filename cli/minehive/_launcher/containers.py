"""Adds and drains the runtime containers of a Compose project, through the Docker SDK."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count, islice
from typing import Any

import docker
from docker.errors import APIError, DockerException
from docker.models.containers import Container

from minehive._console import tell
from minehive._errors import Problem
from minehive._launcher.swarm import DRAIN_SECONDS

SERVICE = "bot-runtime"
HEALTHY_SECONDS = 120
POLL_SECONDS = 0.5
_LABEL = "com.docker.compose."
_NUMBER = f"{_LABEL}container-number"


class NoContainers(Problem):
    """There is no engine, or the project has no runtime."""


def scale_containers(project: str, wanted: int) -> None:
    """Returns once the new ones are healthy and the surplus has drained."""
    with _engine() as client:
        labels = [f"{_LABEL}project={project}", f"{_LABEL}service={SERVICE}", f"{_LABEL}oneoff=False"]
        found = client.containers.list(all=True, filters={"label": labels})
        if not any(container.status == "running" for container in found):
            raise NoContainers(f"Docker runs no {SERVICE} of the Compose project {project}")
        found.sort(key=lambda container: (container.status != "running", _number(container)))
        staying, leaving = found[:wanted], found[wanted:]
        free = (number for number in count(1) if number not in map(_number, found))
        staying += [_copy(client, found[0], project, number) for number in islice(free, wanted - len(staying))]
        for container in staying:
            if container.status != "running":
                tell(f"Starting {container.name}.", "dim")
                container.start()
        for container in staying:
            _wait_until_healthy(container)
        # All at once, so that no bot moves to a runtime that is about to leave too.
        with ThreadPoolExecutor(len(leaving) or 1) as pool:
            list(pool.map(_drain, leaving))


@contextmanager
def _engine() -> Iterator[docker.DockerClient]:
    try:
        client = docker.from_env()
    except DockerException:
        raise NoContainers("no Docker engine answers") from None
    try:
        with closing(client):
            yield client
    except APIError as error:
        raise Problem(f"Docker refused: {error.explanation}") from None
    except (DockerException, OSError) as error:
        raise Problem(f"The connection to Docker failed: {error}") from None


def _number(container: Container) -> int:
    return int(container.labels[_NUMBER])


def _copy(client: docker.DockerClient, original: Container, project: str, number: int) -> Container:
    """With Compose's labels, so that Compose takes the copy for its own."""
    described: dict[str, Any] = original.attrs
    config = {key: value for key, value in described["Config"].items() if key not in ("Hostname", "MacAddress")}
    config["Image"] = described["Image"]  # by id, since the name may have gone to a newer build
    config["Labels"] = original.labels | {_NUMBER: str(number)}
    config["HostConfig"] = described["HostConfig"]
    networks = {name: {"Aliases": [SERVICE]} for name in described["NetworkSettings"]["Networks"]}
    config["NetworkingConfig"] = {"EndpointsConfig": networks}
    name = f"{project}-{SERVICE}-{number}"
    made = client.api.create_container_from_config(config, name)  # type: ignore[no-untyped-call]
    return client.containers.get(made["Id"])


def _wait_until_healthy(container: Container) -> None:
    deadline = time.monotonic() + HEALTHY_SECONDS
    container.reload()
    while container.health not in ("healthy", "unknown") or container.status != "running":
        if container.status == "exited" or time.monotonic() > deadline:
            raise Problem(f"{container.name} did not become healthy. `docker logs {container.name}` tells why.")
        time.sleep(POLL_SECONDS)
        container.reload()


def _drain(container: Container) -> None:
    tell(f"Draining {container.name}.", "dim")
    container.stop(timeout=container.attrs["Config"].get("StopTimeout") or DRAIN_SECONDS)
    container.remove()
