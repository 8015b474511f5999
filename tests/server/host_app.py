"""Someone's own Starlette app, with ours mounted in it."""

from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount

from kmserver.app import create_app


def mounted():
    return Starlette(routes=[Mount("/games", create_app())])


def mounted_with_lifespan():
    games = create_app()
    return Starlette(routes=[Mount("/games", games)], lifespan=games.router.lifespan_context)


def guarded():
    def refuse_all(app):
        async def guard(scope, receive, send):
            handler = app if scope["type"] == "lifespan" else PlainTextResponse("guarded", 418)
            await handler(scope, receive, send)

        return guard

    app = create_app()
    app.add_middleware(refuse_all)
    return app
