"""What lets several nodes share one site, and lets it outlive their faults."""
