"""What a player does in a match: sign up, bet in secret, and ask what they need to win."""
