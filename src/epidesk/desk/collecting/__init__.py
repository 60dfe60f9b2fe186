"""Getting documents onto a desk."""
