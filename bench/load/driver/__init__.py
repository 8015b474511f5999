"""scripts/load: starts a server, runs Locust as a library, and monitors the run."""
