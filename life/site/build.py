"""Writes the site: static files that work under any path, with no special headers.

Everything but a few entry points lives in two folders named for their content, so that no cache can ever
mix two versions.
"""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from life.resources import DATA, PACKAGE
from life.site import catalogue, downloads, runtime
from life.site.pages import BROWSER, Templates, source

Files = dict[str, bytes]

_COPIED = ("example.html", "manifest.webmanifest", "icon.svg", "icon-192.png", "icon-512.png")
_NOT_FOR_THE_WORKER = ("site/", "browser/page/", "cli.py", "__main__.py")
_LARGE = ("pyodide.asm.wasm", "python_stdlib.zip", "packages.zip")


def _read(folder: Path, pattern: str = "**/*") -> Files:
    files = (file for file in sorted(folder.glob(pattern)) if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _version(files: Files) -> str:
    return downloads.digest(*(part for name, data in sorted(files.items()) for part in (name.encode(), data)))


def _compiled_app() -> Files:
    """What takes seconds to make, and depends only on the Python and the patterns."""
    python, patterns = _read(PACKAGE, "**/*.py"), _read(DATA / "patterns", "*/*.rle")
    needed = {name: data for name, data in python.items() if not name.startswith(_NOT_FOR_THE_WORKER)}
    archive = _under("life", needed | _under("data/patterns", patterns))

    def make(folder: Path) -> None:
        runtime.compile_archives({folder / "life.zip": archive}, optimize=0)
        (folder / "library.html").write_text(catalogue.cards(), "utf-8")
        (folder / "figures.json").write_text(catalogue.figures(), "utf-8")

    recipe = {name: data for name, data in python.items() if name.startswith("site/")}
    return _read(downloads.cached(f"app-{_version(archive | recipe)}", make))


def site_files() -> Files:
    runtime_files, app = _read(runtime.runtime_folder()), _compiled_app()
    runtime_name = f"runtime-{_version(runtime_files)}"
    sizes = {f"../{runtime_name}/pyodide/{name}": len(runtime_files[f"pyodide/{name}"]) for name in _LARGE}
    templates = Templates(runtime=runtime_name, sizes=json.dumps(sizes | {"life.zip": len(app["life.zip"])}))

    app |= _under("page", _read(BROWSER / "page", "*.py"))
    app["pyscript.toml"] = templates.fill((DATA / "pyscript.toml").read_text("utf-8")).encode()
    app["learn.html"] = templates.fill(source("panels", "learn.html")).encode()
    app |= {name: templates.fill(source("static", name)).encode() for name in ("boot.js", "worker.js")}
    templates.values["app"] = f"app-{_version(app)}"

    files = _under(runtime_name, runtime_files) | _under(templates.values["app"], app)
    files |= {name: (BROWSER / "static" / name).read_bytes() for name in _COPIED}
    files["index.html"] = templates.page((DATA / "index.html").read_text("utf-8")).encode()
    files["embed.js"] = templates.fill(source("embed", "embed.js")).encode()
    files["licences.txt"] = runtime.licences().encode()
    return with_service_worker(files) | {".nojekyll": b""}


def with_service_worker(files: Files) -> Files:
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode() for name, data in files.items()
    }
    templates = Templates(files=json.dumps(hashes, indent=0), version=_version(files))
    return files | {"sw.js": templates.fill(source("static", "sw.js")).encode()}


def build(directory: Path) -> None:
    """An earlier build there is replaced, and any other files are left alone."""
    index = directory / "index.html"
    if index.exists() and b'data-pyscript="runtime-' not in index.read_bytes():
        raise FileExistsError(f"{index} is not from an earlier build, and would be overwritten. Choose another folder.")
    files = site_files()
    for kind in ("app", "runtime"):
        for stale in directory.glob(f"{kind}-{'[0-9a-f]' * 12}"):
            shutil.rmtree(stale)
    for name, data in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(data)
