"""Dragon Warriors' berserkers follow Wayne Imlach's article in Casket of Fays 4."""
