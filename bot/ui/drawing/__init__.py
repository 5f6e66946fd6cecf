"""Charts and printed sheets are drawn by Typst, from the templates in this package."""
