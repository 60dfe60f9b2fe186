"""Threading events into outbreaks, and what an outbreak's reports add up to."""
