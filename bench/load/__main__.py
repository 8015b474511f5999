import locust  # noqa: F401 - first, since gevent must patch ssl before anything imports it

from bench.load.driver.cli import main

raise SystemExit(main())
