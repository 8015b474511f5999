"""scripts/load. Only `stages.py` imports Locust, which patches the process that it runs in."""
