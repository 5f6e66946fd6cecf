"""Each slash command turns its options into a request or a view, and hands it on."""
