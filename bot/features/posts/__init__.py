"""Play in the posts: rolls in brackets, replies to cards, and the posts that are kept."""
