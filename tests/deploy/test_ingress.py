"""The Ingress lets through every route of the real server, but for /metrics."""

import pytest

from kmserver.app import create_app
from tests.deploy.routing import backend_for
from tests.deploy.sources import manifest

INGRESS = manifest("base/ingress.yaml")


def test_only_the_metrics_are_hidden():
    paths = {route.path for route in create_app().routes}
    assert {path for path in paths if not backend_for(INGRESS, path)} == {"/metrics"}


@pytest.mark.parametrize("path", ["/metrics/", "//metrics", "/%6detrics", "/./metrics"])
def test_so_are_their_other_spellings(path):
    assert not backend_for(INGRESS, path)
