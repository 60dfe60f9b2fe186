"""The team's incident sheets on a desk."""
