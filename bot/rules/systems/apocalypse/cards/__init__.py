"""This package holds the Rage combat cards, and reads the spreadsheets that they come in."""
