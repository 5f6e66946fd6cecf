"""Storage: tables, connections and queries. Documents pass through as JSON text."""
