"""This covers Dragon Warriors berserkers, after Wayne Imlach's article in Casket of Fays 4."""
