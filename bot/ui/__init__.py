"""What players see and press: embeds, buttons, forms, and getting a reply to Discord."""
