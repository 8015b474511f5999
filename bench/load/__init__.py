"""Load tests: Locust scenarios, and in `driver` the command that runs them and reports."""
