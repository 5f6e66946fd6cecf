"""Each rule system has its own package here."""
