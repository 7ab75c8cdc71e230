from bench_core.schema import SchemaMap, step

__all__ = ["SchemaMap", "step"]
