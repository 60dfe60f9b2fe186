"""Following outbreaks."""
