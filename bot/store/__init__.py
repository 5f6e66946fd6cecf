"""The store holds connections, tables, typed repositories, and the codec for documents."""
