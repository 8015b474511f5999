"""The HTTP server: REST and JSON-RPC over the kmcore engine."""
