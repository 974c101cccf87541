"""The bot with a short pause on results, for the kill run.

Each start begins a pause again, so one of full length would never end between two kills. In
some runs the pause is so short that the next round opens in the middle of play. In the others it is
just long enough for players to read the result and press its buttons.
"""

import random
import runpy

from bot.casino.table import countdown

if __name__ == "__main__":
    countdown.INTERMISSION_SECONDS = random.choice([0.15, 0.15, 0.9])
    runpy.run_module("bot", run_name="__main__")
