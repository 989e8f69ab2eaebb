"""Where the data that contributors edit lives: at the root of a checkout, or inside the wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

CASES = _ROOT / "cases"
SCHEMAS = _ROOT / "schemas"
CAPABILITY_MATRIX = _ROOT / "capability_matrix"
