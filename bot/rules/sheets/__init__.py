"""This covers characters and their sheets: resources, tracks, timed effects and open buttons."""
