from bench.load.driver.cli import main

raise SystemExit(main())
