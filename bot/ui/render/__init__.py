"""These modules turn what a reader may see into words and buttons. None decides what to hide."""
