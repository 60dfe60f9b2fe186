"""Rules that watch what comes in, and the delivery of their alerts."""
