"""The API described from the table of operations: OpenAPI, OpenRPC and the page at /docs."""
