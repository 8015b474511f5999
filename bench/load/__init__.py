"""Load tests. `locustfile.py` is for Locust by itself, and `python -m bench.load` adds a report.

Importing Locust monkey-patches the process for gevent, so `client`, `analysis` and `report` don't.
"""
