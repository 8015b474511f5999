"""From the recorded events to a verdict: statistics, saturation and thresholds."""
