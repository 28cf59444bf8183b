"""Where the page and the pattern library are: inside an installed package, or at the top of a checkout."""

from importlib.resources import files
from pathlib import Path

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
# In the browser the package is imported from a zip, which no Path can look inside.
_PACKED_PATTERNS = files("life") / "data" / "patterns"
PATTERNS = _PACKED_PATTERNS if _PACKED_PATTERNS.is_dir() else DATA / "patterns"
