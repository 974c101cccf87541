"""Loads the compiled libraries first, so that a host that can't run one is told in one line.

Only third-party modules are loaded here, so a bug in the bot itself still ends in a traceback.
"""

import os
import signal
import sys
from importlib import import_module, metadata

from bot.host.exits import SetupError

# Pillow's font engine is listed because PIL.ImageFont hides its failure until a font is opened.
_LIBRARIES = {
    "numpy": "NumPy",
    "PIL.Image": "Pillow",
    "PIL._imagingft": "Pillow",
    "regex": "regex",
}
_PROCESSOR_TOO_OLD = (
    "This processor lacks instructions that NumPy 2.4 and later need (x86-64-v2). Delete the "
    "bot's virtual environment (.venv) and install again with Python 3.11 to 3.14, which get an "
    'older NumPy. Or, on a virtual machine, set the CPU type to "host".'
)


def load() -> None:
    # NumPy's BLAS starts a thread for each core as it loads, and the bot never calls it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if _numpy_needs_a_recent_processor() and _numpy_crashes():
        raise SetupError(_PROCESSOR_TOO_OLD)
    for module, library in _LIBRARIES.items():
        try:
            import_module(module)
        except (ImportError, OSError, RuntimeError) as error:
            raise SetupError(_explain(library, error)) from None


def _explain(library: str, error: BaseException) -> str:
    # NumPy wraps the system's error in a page of advice.
    while error.__cause__:
        error = error.__cause__
    cause = " ".join(str(error).split()).rstrip(".")
    if "baseline optimizations" in cause:  # NumPy lived long enough to check the processor itself
        return _PROCESSOR_TOO_OLD
    return (
        f"{library} can't be loaded: {cause}. If that names a system library, install it with "
        "your system's package manager. Otherwise delete the bot's virtual environment (.venv) "
        "and install again."
    )


def _numpy_needs_a_recent_processor() -> bool:
    try:
        major, minor = metadata.version("numpy").split(".")[:2]
    except metadata.PackageNotFoundError:
        return False
    return (int(major), int(minor)) >= (2, 4)


def _numpy_crashes() -> bool:
    """Imports NumPy in a copy of this process, because an illegal instruction can't be caught.

    Under an emulator, /proc/cpuinfo and a newly started Python would both see the real processor.
    """
    if sys.platform == "win32":
        return False
    import resource

    try:
        if not (child := os.fork()):
            try:
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
                import_module("numpy")
            finally:
                os._exit(0)
        _, status = os.waitpid(child, 0)
    except OSError:  # a host that allows no second process may still run NumPy
        return False
    return os.waitstatus_to_exitcode(status) == -signal.SIGILL
