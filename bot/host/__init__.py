"""These modules serve whoever hosts the bot: its settings, its commands and its process."""
