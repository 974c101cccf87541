"""Reviews of finished rounds, practice, and the rules to teach in a channel."""
