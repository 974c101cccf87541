"""Reviews of finished rounds, and practice."""
