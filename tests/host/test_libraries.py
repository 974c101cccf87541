"""A host that can't load a compiled library. A broken copy on PYTHONPATH hides the real one."""

import pytest

from tests.host.hosting import BOT, ROOT, after, refused
from tests.support.loopback.launcher import CHECKOUT

NO_BLAS = "libopenblas.so.0: cannot open shared object file: No such file or directory"
NUMPY_WITHOUT_BLAS = f"raise ImportError('A page\\nof advice') from ImportError({NO_BLAS!r})"
ILLEGAL_INSTRUCTION = "import signal; signal.raise_signal(signal.SIGILL)"
COMMANDS = [[], ["demo"], ["doctor"], ["check"], ["backup", "copy.db"], ["restore", "copy.db"]]


@pytest.fixture
def with_broken(launch, tmp_path):
    def start(package, code, *arguments, version=None):
        folder = tmp_path / "packages"
        (folder / package).mkdir(parents=True)
        (folder / package / "__init__.py").write_text(code)
        if version:
            info = folder / f"{package}-{version}.dist-info"
            info.mkdir()
            (info / "METADATA").write_text(f"Name: {package}\nVersion: {version}\n")
        return launch(BOT, *arguments, PYTHONPATH=f"{folder}:{CHECKOUT}", BROWSER="true")

    return start


@pytest.mark.parametrize("command", COMMANDS, ids=str)
async def test_every_command_names_the_missing_system_library(with_broken, discord, command):
    line = await refused(with_broken("numpy", NUMPY_WITHOUT_BLAS, *command))
    assert line.startswith(f"NumPy can't be loaded: {NO_BLAS}. ") and "install it" in line
    assert not discord.calls


@pytest.mark.parametrize(("package", "name"), [("PIL", "Pillow"), ("regex", "regex")])
async def test_the_other_libraries_are_named_too(with_broken, package, name):
    line = await refused(with_broken(package, "raise OSError('wrong\\nELF class')"))
    assert line.startswith(f"{name} can't be loaded: wrong ELF class. ")


async def test_a_pillow_that_cannot_draw_text_is_found_at_the_start(launch):
    line = await refused(launch(*after("sys.modules['PIL._imagingft'] = None")))
    assert line.startswith("Pillow can't be loaded")


@pytest.mark.parametrize(
    "code",
    [ILLEGAL_INSTRUCTION, "raise RuntimeError('NumPy was built with baseline optimizations')"],
)
async def test_a_numpy_that_is_too_new_for_the_processor_gives_the_cure(with_broken, code):
    line = await refused(with_broken("numpy", code, version="2.4.0"))
    assert line.startswith("This processor lacks") and "Python 3.11 to 3.14" in line


@pytest.mark.parametrize(("version", "imports"), [("2.3.5", 1), ("2.10.0", 2)])
async def test_only_a_numpy_that_might_crash_is_tried_first(with_broken, version, imports):
    code = f"print('imported')\n{NUMPY_WITHOUT_BLAS}"
    process = with_broken("numpy", code, version=version)
    assert await process.wait() == 78
    assert process.output.count("imported") == imports
    assert process.output.count(NO_BLAS) == 1


async def test_numpy_is_told_to_start_no_threads_before_it_loads(with_broken, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    code = "import os; raise OSError('threads=' + os.environ['OPENBLAS_NUM_THREADS'])"
    assert "threads=1." in await refused(with_broken("numpy", code))


async def test_verify_needs_no_compiled_library(with_broken):
    process = with_broken("numpy", NUMPY_WITHOUT_BLAS, "verify", ROOT / "tests/data/round-v1.json")
    assert await process.wait() == 0, process.output


async def test_a_failed_import_of_our_own_is_not_blamed_on_the_host(launch):
    process = launch(*after("sys.modules['bot.coach'] = None", "check"))
    assert await process.wait() == 1
    assert "Traceback" in process.output
