"""The audit's rules, a module per topic. Importing this package registers them all."""

from importlib import import_module
from pkgutil import iter_modules

from bench_audit.engine import RULES

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["RULES"]
