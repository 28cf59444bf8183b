"""The runtime as the site serves it: trimmed, and compiled to bytecode, which more than halves start-up."""

import json
import re
import shutil
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

from life.site import downloads
from life.site.downloads import npm_package, wheel

_HERE = Path(__file__).parent

_UNUSED_STDLIB = re.compile(
    r"(_pyrepl|multiprocessing|xml|xmlrpc|unittest|sqlite3|wsgiref|dbm|pydoc_data|tomllib|http|html/parser|concurrent/"
    r"(interpreters|futures/(process|interpreter))|pdb|bdb|doctest|pydoc|profile|pstats|cProfile|trace|tabnanny|pyclbr|mailbox|imaplib|"
    r"ftplib|poplib|smtplib|socketserver|plistlib|optparse|configparser|pickletools|modulefinder|compileall|zipapp|wave|netrc|"
    r"_pydecimal|_pydatetime|_pyio|_osx_support|_aix_support|_android_support|_ios_support|_apple_support|antigravity|this|turtle|"
    r"urllib/(request|robotparser)|logging/(config|handlers)|asyncio/(windows_\w+|proactor_events|__main__|tools)|ctypes/macholib)[/.]"
    r"|encodings/(?!(__init__|aliases|ascii|latin_1|cp437|cp1252|idna|utf_\w+|\w*unicode_escape)\.)"
)
_UNUSED_NUMPY = re.compile(
    r".*(/tests/|_tests\.|/_simd\.|\.(pyi|h|a|pxd|c|pc|ini|build|typed)$|/conftest|lapack_lite|/_examples/|\.dist-info/)"
    r"|numpy/(f2py|testing|doc|_pyinstaller|fft|polynomial|ctypeslib)/"
)
# `numpy.ma` looks unused, but `unique` and `median` import it late.
_CONSOLE_ONLY = "numpy/random/"
_PYSCRIPT_FILES = (
    "core.js",
    "core-",
    "toml-V4",
    "error-",
    "deprecations-",
    "donkey-",
    "py-editor-",
    "py-game-",
    "py-terminal-",
)


def compile_archives(archives: Mapping[Path, Mapping[str, bytes]], optimize: int) -> None:
    for path, files in archives.items():
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in sorted(files.items()):
                archive.writestr(name, data)
    downloads.run("node", _HERE / "compile.mjs", npm_package(downloads.PYODIDE), str(optimize), *archives)


def _contents(path: Path, unused: re.Pattern[str]) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {
            name: archive.read(name) for name in archive.namelist() if not name.endswith("/") and not unused.match(name)
        }


def runtime_folder() -> Path:
    recipe = downloads.digest(*((_HERE / name).read_bytes() for name in ("runtime.py", "downloads.py", "compile.mjs")))
    return downloads.cached(f"runtime-{recipe}", _prepare)


def _prepare(folder: Path) -> None:
    pyodide, pyscript = npm_package(downloads.PYODIDE), npm_package(downloads.PYSCRIPT)
    copies = {
        "pyodide": [pyodide / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")],
        "pyscript": [file for file in (pyscript / "dist").glob("*.js") if file.name.startswith(_PYSCRIPT_FILES)],
        "micropython": list(npm_package(downloads.MICROPYTHON).glob("micropython.*")),
    }
    for name, files in copies.items():
        (folder / name).mkdir()
        for file in files:
            shutil.copyfile(file, folder / name / file.name)
    shutil.copyfile(npm_package(downloads.GIFENC) / "dist" / "gifenc.esm.js", folder / "gifenc.js")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    (folder / "pyodide" / "pyodide-lock.json").write_text(json.dumps({"info": lock["info"], "packages": {}}))

    packages = _contents(wheel(downloads.NUMPY), _UNUSED_NUMPY) | _contents(
        wheel(downloads.WEBENCODINGS), _UNUSED_NUMPY
    )
    console = {name: packages.pop(name) for name in list(packages) if name.startswith(_CONSOLE_ONLY)}
    stdlib = _contents(pyodide / "python_stdlib.zip", _UNUSED_STDLIB)
    print("Compiling the runtime, which is needed only once", file=sys.stderr)
    archives = {"python_stdlib.zip": stdlib, "packages.zip": packages, "console.zip": console}
    compile_archives({folder / "pyodide" / name: files for name, files in archives.items()}, optimize=2)
