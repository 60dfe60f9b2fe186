"""The pages and the REST API: thin shells over `desk`."""
