"""The Rage combat cards are read from spreadsheets."""
