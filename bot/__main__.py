import runpy
import sys
from pathlib import Path

if not __package__:  # started as a file, as by a hosting panel, so perhaps with nothing installed
    runpy.run_path(str(Path(__file__).resolve().parent.parent / "run"), run_name="__main__")

from bot.cli import main

sys.exit(main())
