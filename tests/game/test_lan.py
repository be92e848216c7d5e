import socket
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from minehive_game.servers.finding import ServerProblem
from minehive_game.servers.lan import find_game
from tests.cli.user import free_ports


@contextmanager
def announcing(*datagrams):
    """Stand-ins for open games, which announce themselves to loopback only. Yields what finds them."""
    (port,) = free_ports(1)
    done = Event()

    def announce():
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            while not done.wait(0.05):
                for datagram in datagrams:
                    sender.sendto(datagram, ("127.0.0.1", port))

    Thread(target=announce).start()
    try:
        yield lambda: find_game(["127.0.0.1"], port, seconds=1)
    finally:
        done.set()


def test_the_one_open_game_is_found_among_noise():
    noise = (b"\xff\x00", b"[MOTD]x[/MOTD][AD]99999[/AD]")
    with announcing(*noise, "[MOTD]Zoë - [AD]1[/AD][/MOTD][AD]55916[/AD]".encode()) as find:
        assert str(find()) == "127.0.0.1:55916"


def test_no_game_or_two_say_what_to_do():
    with announcing() as find, pytest.raises(ServerProblem, match="Open to LAN"):
        find()
    two = (b"[MOTD]A[/MOTD][AD]1001[/AD]", b"[MOTD]B[/MOTD][AD]1002[/AD]")
    with announcing(*two) as find, pytest.raises(ServerProblem, match=r"Several.*127\.0\.0\.1:1002 \('B'\)"):
        find()
