"""Blocking HTTP, SSE and WebSocket clients, which gevent runs concurrently."""
