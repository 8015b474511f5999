"""What every call passes, whatever its transport: request ids, rate limits and accounting."""
