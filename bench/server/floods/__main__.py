import uvloop

from bench.server.floods.cli import main

raise SystemExit(uvloop.run(main()))
