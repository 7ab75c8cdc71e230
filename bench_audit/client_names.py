"""The clients that a finding can name: model providers' APIs, and the libraries that carry tools to them."""

from bench_audit.clients import libraries

OPENAI, STRICT, ANTHROPIC, GEMINI, TYPESCRIPT = "openai", "openai-strict", "anthropic", "gemini", "typescript-sdk"

PROVIDERS = {
    OPENAI: "Function tools in OpenAI's API",
    STRICT: "The same with `strict: true`, to which all of `openai`'s limits apply too",
    ANTHROPIC: "Tools in Anthropic's API",
    GEMINI: "Function declarations in Google's API, with the schema in `parameters`",
}
LIBRARIES = {name: library.about for name, library in libraries.LIBRARIES.items()}
CLIENTS = PROVIDERS | LIBRARIES

ONLY_WHEN_NAMED = (STRICT,)
DEFAULT_CLIENTS = tuple(name for name in CLIENTS if name not in ONLY_WHEN_NAMED)

# A client on the left has every limit of the one on the right.
INHERITS = {STRICT: OPENAI}
