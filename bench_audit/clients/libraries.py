"""The client libraries that a tool list can be replayed through, and users' own adapters."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bench_core.errors import BenchError

FOLDER = Path(__file__).parent


class Library(NamedTuple):
    name: str
    package: str  # whose version is the library's
    pins: str  # a file in pins/: requirements for uv, or a lock file for npm
    about: str
    is_protocol_only: bool = False  # it hands tools to its caller, and sends nothing to a model

    @property
    def is_javascript(self) -> bool:
        return self.pins.endswith(".json")

    @property
    def adapter(self) -> Path:
        return FOLDER / "adapters" / f"{self.name}.{'mjs' if self.is_javascript else 'py'}"

    def pinned_version(self) -> str:
        package = re.escape(self.package)
        pattern = rf'"{package}": "(.+)"' if self.is_javascript else rf"(?m)^{package}==(\S+)"
        return str(re.findall(pattern, (FOLDER / "pins" / self.pins).read_text(encoding="utf-8"))[0])


class OwnAdapter(NamedTuple):
    """A user's adapter, which is named after its file."""

    adapter: Path

    @property
    def name(self) -> str:
        return self.adapter.stem

    @property
    def is_javascript(self) -> bool:
        return self.adapter.suffix != ".py"


Client = Library | OwnAdapter

_LIBRARIES = (
    Library("typescript-sdk", "@modelcontextprotocol/sdk", "typescript-sdk.json", "MCP's TypeScript SDK 1.x", True),
    Library("python-sdk", "mcp", "python-sdk.txt", "MCP's Python SDK", True),
    Library("openai-agents", "openai-agents", "openai-agents.txt", "OpenAI's Agents SDK for Python, not strict"),
    Library("google-genai", "google-genai", "google-genai.txt", "Google's Gen AI SDK for Python"),
    Library("google-adk", "google-adk", "google-adk.txt", "Google's Agent Development Kit for Python"),
    Library("langchain-openai", "langchain-mcp-adapters", "langchain.txt", "LangChain, with an OpenAI model"),
    Library("langchain-gemini", "langchain-google-genai", "langchain.txt", "LangChain, with a Gemini model"),
    Library("pydantic-ai", "pydantic-ai-slim", "pydantic-ai.txt", "Pydantic AI, with an OpenAI Responses model"),
    Library("llama-index", "llama-index-tools-mcp", "llama-index.txt", "LlamaIndex, with an OpenAI model"),
    Library("crewai", "crewai", "crewai.txt", "CrewAI, with an OpenAI model"),
    Library("autogen", "autogen-ext", "autogen.txt", "Microsoft's AutoGen, with an OpenAI model"),
    Library("smolagents", "smolagents", "smolagents.txt", "Hugging Face's smolagents, as a tool-calling agent"),
    Library("vercel-ai", "ai", "vercel-ai.json", "Vercel's AI SDK, with its OpenAI provider"),
)
LIBRARIES = {library.name: library for library in _LIBRARIES}

# These are small, and need no npm.
LIGHT = ("python-sdk", "openai-agents", "google-genai", "smolagents")


def choose(names: Iterable[str] = (), adapters: Iterable[str | Path] = ()) -> list[Client]:
    """The libraries among the named clients, then the adapters; with neither, the light set."""
    named = list(names)
    clients: list[Client] = [library for library in LIBRARIES.values() if library.name in named]
    for path in map(Path, adapters):
        if path.suffix not in (".py", ".mjs", ".js") or not path.is_file():
            raise BenchError(f"{path}: an adapter is an existing file whose name ends in .py, .mjs or .js")
        if path.stem in LIBRARIES or path.stem in (client.name for client in clients):
            raise BenchError(f"{path}: there is already a client named {path.stem!r}; rename the file")
        clients.append(OwnAdapter(path.resolve()))
    if named and not clients:
        raise BenchError(f"only a library can be replayed, not {', '.join(named)}; choose from {', '.join(LIBRARIES)}")
    return clients or [LIBRARIES[name] for name in LIGHT]
