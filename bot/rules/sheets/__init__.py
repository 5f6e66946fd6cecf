"""A character has a sheet, with resources, tracks and timed effects, and has open buttons."""
