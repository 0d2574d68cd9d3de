"""What the tests share: a fight driven by script steps, a bot, and a GM at the window."""
