"""Running notebooks side by side with papermill, in kernels that no user setting can reach and no run leaves behind."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode
from papermill.engines import papermill_engines
from papermill.iorw import load_notebook_node
from papermill.parameterize import parameterize_notebook

from bench_core.errors import BenchError
from bench_toolchains.processes import end_family

logging.getLogger("papermill").addHandler(logging.NullHandler())

# Rows hold no cycles, and collecting garbage often would take a quarter of a large report's time.
_KERNEL_OPTIONS = ["--HistoryManager.enabled=False", "--IPKernelApp.exec_lines=import gc; gc.set_threshold(200_000)"]


class Kernels:
    """Leaving the `with` block ends every kernel, finished or not."""

    def __init__(self, working_folder: Path) -> None:
        self._folder = working_folder
        self._managers: list[AsyncKernelManager] = []
        self._futures: list[Future[NotebookNode]] = []
        self._threads = ThreadPoolExecutor()
        # A socket's path has at most 107 bytes, which a user's TMPDIR may use up.
        self._private = TemporaryDirectory(prefix="effector-", dir="/tmp")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while wait(self._futures, timeout=0.02).not_done:
            for manager in self._managers:
                if process := getattr(manager.provisioner, "process", None):
                    end_family(process.pid)
        self._threads.shutdown()
        self._private.cleanup()

    def start(self, source: Path, parameters: dict[str, str]) -> Future[NotebookNode]:
        self._futures.append(self._threads.submit(self._execute, source, parameters, len(self._futures)))
        return self._futures[-1]

    def _execute(self, source: Path, parameters: dict[str, str], number: int) -> NotebookNode:
        private = Path(self._private.name, str(number))
        private.mkdir()
        managers = self._managers

        class Manager(AsyncKernelManager):
            def __init__(self, **options: Any) -> None:
                # With no folder of kernels to search, only this interpreter's own can be chosen.
                options["kernel_spec_manager"] = KernelSpecManager(kernel_dirs=[])
                files = {"ip": str(private / "socket"), "connection_file": str(private / "kernel.json")}
                super().__init__(**options, **files, transport="ipc")
                managers.append(self)

        try:
            notebook: NotebookNode = papermill_engines.execute_notebook_with_engine(
                None,
                parameterize_notebook(load_notebook_node(str(source.resolve())), parameters, kernel_name="python3"),
                kernel_name="python3",
                kernel_manager_class=Manager,
                extra_arguments=[f"--ipython-dir={private}", *_KERNEL_OPTIONS],
                resources={"metadata": {"path": str(self._folder)}},
                skip_cells_with_tag="go-further",  # examples for a reader to edit, which no page shows
                progress_bar=False,
                iopub_timeout=600,
                shutdown_kernel="immediate",
            )
        except Exception as error:
            raise BenchError(f"{source}: {type(error).__name__}: {error}") from None
        _require_success(notebook, source)
        return notebook


def _require_success(notebook: NotebookNode, source: Path) -> None:
    """papermill would also count `sys.exit(0)` as success."""
    for number, cell in enumerate(notebook.cells, 1):
        for output in cell.get("outputs", ()):
            if output.output_type == "error":
                cause = output.evalue if output.ename == "BenchError" else f"{output.ename}: {output.evalue}"
                if output.ename in ("ImportError", "ModuleNotFoundError") and "bench" in output.evalue:
                    cause += "; if an earlier release made this copy, make a new one with `effector-bench init`"
                raise BenchError(f"{source}: cell {number}: {cause}")
