"""Each request changes something in one transaction, and is logged."""
