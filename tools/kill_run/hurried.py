"""The bot with short pauses, for the kill run.

Each start begins a pause again, so one of full length would never end between two kills. In some
runs the pauses are so short that the dealer's turn ends, the next round opens or a recap comes in
the middle of play. In the others a result stays just long enough for players to press its buttons,
and the kill finds the dealer still drawing. A tournament's hour lasts a few seconds.
"""

import random
import runpy
from dataclasses import replace

from bot.casino.play import recaps
from bot.casino.table import countdown, dealers_turn
from bot.casino.table.window import Window
from bot.chat.boards import tournaments

SECONDS_AN_HOUR = 8


def short_window(local_start, terms, zone, full_window=Window.of):
    window = full_window(local_start, terms, zone)
    return replace(window, closes_at=window.opens_at + terms.hours * SECONDS_AN_HOUR)


if __name__ == "__main__":
    Window.of = staticmethod(short_window)
    tournaments.REFRESH_SECONDS = random.choice([0.1, 0.5, 2])
    countdown.INTERMISSION_SECONDS = random.choice([0.15, 0.15, 0.9])
    dealers_turn.SECONDS_A_FRAME = random.choice([0.05, 0.2, dealers_turn.SECONDS_A_FRAME])
    if random.random() < 0.3:
        recaps.QUIET_SECONDS, recaps.FEWEST_ROUNDS = random.uniform(0, 3), 1
    runpy.run_module("bot", run_name="__main__")
