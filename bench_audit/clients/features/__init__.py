"""The features that the probes show, each with its one detector. None of them knows of any library."""

from bench_audit.clients.features import fields, scalars, structures, tools
from bench_audit.clients.features.registry import FEATURES, Feature

__all__ = ["FEATURES", "Feature", "fields", "scalars", "structures", "tools"]
