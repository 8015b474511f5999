"""What is served beside the operations: probes, the API reference and the web client."""
