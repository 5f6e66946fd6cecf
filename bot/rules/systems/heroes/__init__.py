"""These Heroes & Other Worlds rules follow the blog post "Berserk" of 5 August 2013."""
