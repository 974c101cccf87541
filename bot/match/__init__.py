"""A match's own rules, as immutable values: who plays, who is out, and who has won.

It knows nothing of cards. A round comes to it as what each player bet, and what they won.
"""

from bot.match.highlights import BigWin, Comeback, best_comeback, biggest_win
from bot.match.match import Entrant, Match, Played

__all__ = ["BigWin", "Comeback", "Entrant", "Match", "Played", "best_comeback", "biggest_win"]
