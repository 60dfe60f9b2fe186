"""Papers and trials, as databases and reference managers export them."""
