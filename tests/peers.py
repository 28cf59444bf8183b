"""What the tests use from outside the project, and skip without: bgolly, and files from Golly's collection."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COLLECTION = Path(os.environ.get("LIFE_COLLECTION", ROOT.parent / "shared" / "collection"))

needs_bgolly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
needs_collection = pytest.mark.skipif(not COLLECTION.is_dir(), reason="set LIFE_COLLECTION to the Golly sample files")


def bgolly(source, generations, output, algorithm):
    arguments = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), "-o", str(output), str(source)]
    subprocess.run(arguments, check=True, capture_output=True, timeout=60)
