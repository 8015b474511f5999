"""What the clients' tests of matches share."""

from kmclient import ApiError
from tools.processes import Server, wait_until

API_KEY = "a-secret-of-22-characters-or-more"
SMALL = {"rows": 2, "cols": 2}


def keyed_server(folder):
    """It needs a key, and a seat that has left can be claimed against within seconds."""
    return Server(folder, api_keys=f"site:{API_KEY}", require_api_key="true", presence_ttl=3)


def claim_when_due(seat):
    def claim():
        try:
            return seat.claim()
        except ApiError as error:
            if error.code != "too_early":
                raise

    wait_until(claim, "the claim")
