from bench_core.schema.values import *  # noqa: F403
