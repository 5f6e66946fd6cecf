"""The other rules are built from these models, fields, text helpers and refusals."""
