"""Where there is a Docker engine, NATS and Postgres can be the images of docker-compose.yml."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from sqlalchemy import make_url

from minehive._processes.ports import LOOPBACK

COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"


@cache
def has_engine():
    if os.environ.get("MINEHIVE_TEST_DOCKER") == "off" or not shutil.which("docker"):
        return False
    asked = subprocess.run(["docker", "info", "--format", "{{.OSType}}"], capture_output=True, text=True, check=False)
    return asked.stdout.strip() == "linux"


def nats_container(nats):
    """On the port and with the users of the launcher's server. The services wait until it answers."""
    container = _container("nats", 4222, make_url(nats.url).port)
    container.with_volume_mapping(str(nats.write_config()), "/users.conf")
    return container.with_command(["--config", "/users.conf", "--jetstream"])


def postgres_container(postgres):
    url = make_url(postgres.url)
    container = _container("postgres", 5432, url.port).with_command(["postgres", "-c", "fsync=off"])
    return container.with_envs(POSTGRES_USER=url.username, POSTGRES_PASSWORD=url.password, POSTGRES_DB=url.database)


def _container(service, port, published):
    from testcontainers.core.container import DockerContainer

    image = re.search(rf"image: ({service}:\S+)", COMPOSE_FILE.read_text())[1]
    container = DockerContainer(image)
    container.ports[str(port)] = (LOOPBACK, published)  # with_bind_ports would publish it on every address
    return container
