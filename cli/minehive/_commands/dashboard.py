"""`minehive dashboard`: a link that signs a browser in."""

from minehive._console import show
from minehive._remote.api import Api, connect
from minehive_proto.agents.listings import SignIn


def dashboard() -> None:
    """Print a link that opens the dashboard and signs in. It works once, within 15 minutes."""
    show(sign_in_link(connect()))


def sign_in_link(api: Api) -> str:
    """It holds a short-lived code and not the token, after the #, which a browser sends to no server."""
    return f"{api.url.rstrip('/')}/#code={api.ask(SignIn, 'POST', '/v1/sign-ins').code}"
