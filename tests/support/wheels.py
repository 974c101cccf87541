"""Empty packages, for a folder that stands in for the package index."""

import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

# A build backend that hands over the wheel that lies beside it, so that a build needs no download.
BUILD_SYSTEM = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import glob, os, shutil
def build_wheel(folder, *args, **kwargs):
    return os.path.basename(shutil.copy(glob.glob("*.whl")[0], folder))
build_editable = build_wheel
"""


def wheel(folder, name, version="1", tag="py3-none-any", requires=()):
    path, info = folder / f"{name}-{version}-{tag}.whl", f"{name}-{version}.dist-info"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    fields += [f"Requires-Dist: {requirement}" for requirement in requires]
    with ZipFile(path, "w") as archive:
        archive.writestr(f"{info}/METADATA", "\n".join(fields) + "\n")
        archive.writestr(
            f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        archive.writestr(f"{info}/RECORD", "")
    return path


def project(folder, name, version="1", requires=()):
    """Makes the folder a project that pip can build."""
    (folder / "pyproject.toml").write_text(BUILD_SYSTEM)
    (folder / "backend.py").write_text(BACKEND)
    wheel(folder, name, version, requires=requires)


def source_archive(folder, name, version="1"):
    path = folder / f"{name}-{version}.tar.gz"
    with TemporaryDirectory() as source, tarfile.open(path, "w:gz") as tar:
        project(Path(source), name, version)
        tar.add(source, f"{name}-{version}")
