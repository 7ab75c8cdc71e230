"""A Python object or module with some of the five operations, as a toolchain."""

from collections.abc import Generator, Sequence
from importlib import import_module

import msgspec

from bench_core.contract import Answer, Request


class InProcess:
    def __init__(self, operations: object) -> None:
        self.operations = operations
        self.name = str(getattr(operations, "name", getattr(operations, "__name__", type(operations).__name__)))
        self.version = str(getattr(operations, "version", ""))
        self.rules: tuple[str, ...] | None = getattr(operations, "rules", None)

    def answer(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        """A user's object gets copies, so that it cannot change the cases."""
        return (self.answer_one(msgspec.json.decode(msgspec.json.encode(each), type=Request)) for each in requests)

    def answer_one(self, request: Request) -> Answer:
        operation = getattr(self.operations, request.op, None)
        if operation is None:
            return Answer(unsupported=True)
        try:
            return Answer(operation(**request.inputs))
        except NotImplementedError:
            return Answer(unsupported=True)
        except Exception as error:
            return Answer(error=f"{type(error).__name__}: {error}")


class BuiltIn(InProcess):
    def __init__(self, name: str) -> None:
        super().__init__(import_module(f"bench_toolchains.{name}"))

    def answer(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        return (self.answer_one(request) for request in requests)

    def __reduce__(self) -> tuple[type["BuiltIn"], tuple[str]]:
        """Modules do not pickle, so a worker imports its own."""
        return BuiltIn, (self.name,)
