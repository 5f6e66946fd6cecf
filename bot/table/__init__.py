"""The table decides who may do what, and does it in a transaction. It does not use Discord."""
