"""The pages that only a match has. Its board is in `board/modes/match.py`."""
