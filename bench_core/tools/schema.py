from typing import Any
from urllib.parse import unquote

from bench_core import schema
from bench_core.schema import MAX_PARTS, UNIONS
from bench_core.tools.credentials import is_secret_name

__all__ = ["MAX_PARTS", "UNIONS", "is_secret_name", "resolve"]


def resolve(root: Any, ref: str) -> Any:
    return schema.resolve(root, unquote(ref[1:]))
