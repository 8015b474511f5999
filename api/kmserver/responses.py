"""Results and problems as HTTP responses."""

from starlette.responses import JSONResponse, Response

from kmserver import wire
from kmserver.problems import ProblemError

CLIENT_CLOSED_REQUEST = 499  # the status that proxies log for a caller who hung up


class JsonResponse(JSONResponse):
    def render(self, content: object) -> bytes:
        return wire.encode(content)


def problem_response(problem: ProblemError) -> Response:
    headers = {}
    if problem.retry_after is not None:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.code == "bad_token":
        headers["WWW-Authenticate"] = "Bearer"
    elif problem.code == "bad_api_key":
        headers["WWW-Authenticate"] = 'ApiKey header="X-API-Key"'
    return JsonResponse(problem.describe(), problem.status, headers, "application/problem+json")
