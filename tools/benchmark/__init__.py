"""How fast the real process is, on the loopback Discord: `python -m tools.benchmark --help`.

Each part is a module whose `measure(folder, **sizes)` gives a result with `rows()`. It needs Linux,
for a process's memory and CPU time, and a machine that is doing nothing else.
"""
