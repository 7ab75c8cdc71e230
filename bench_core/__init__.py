"""The scoring core: judges one case, scores one tool. It imports no toolchain, no pandas and no Jupyter."""

__version__ = "0.2.0"
