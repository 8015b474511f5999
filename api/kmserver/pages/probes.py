"""What an orchestrator and a monitor ask. None of it touches the store or counts as a call."""

from prometheus_client.exposition import choose_encoder
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kmserver.problems import shutting_down
from kmserver.responses import JsonResponse, problem_response
from kmserver.services import Services
from kmserver.telemetry.metrics import REGISTRY


def routes(services: Services) -> list[Route]:
    async def readiness(request: Request) -> Response:
        return problem_response(shutting_down()) if services.stopping else await _health(request)

    return [Route("/healthz", _health), Route("/readyz", readiness), Route("/metrics", _metrics)]


async def _health(request: Request) -> Response:
    return JsonResponse({"status": "ok"})


async def _metrics(request: Request) -> Response:
    encode, content_type = choose_encoder(request.headers.get("accept", ""))
    return Response(encode(REGISTRY), headers={"Content-Type": content_type})
