"""The bot with a short pause on results, for the kill soak.

Each start begins a pause again, so one of full length would never end between two kills.
"""

import runpy

from bot.casino import timing

if __name__ == "__main__":
    timing.RESULT_SECONDS = 0.15
    runpy.run_module("bot", run_name="__main__")
