"""The clients that a finding can name: providers' APIs, the apps that people use, and the libraries between them."""

from bench_audit.clients import libraries

OPENAI, STRICT, ANTHROPIC, GEMINI, BEDROCK = "openai", "openai-strict", "anthropic", "gemini", "bedrock"
DEEPSEEK, FIREWORKS, LLAMA_CPP, MOONSHOT, XAI = "deepseek", "fireworks", "llama-cpp", "moonshot", "xai"
CLAUDE_CODE, CLAUDE_DESKTOP, CODEX, COPILOT_CLI = "claude-code", "claude-desktop", "codex", "copilot-cli"
CURSOR, GEMINI_CLI, OPENCODE, VSCODE, WINDSURF = "cursor", "gemini-cli", "opencode", "vscode", "windsurf"
TYPESCRIPT, PYTHON = "typescript-sdk", "python-sdk"

PROVIDERS = {
    OPENAI: "Function tools in OpenAI's API, also through Azure",
    STRICT: "The same with `strict: true`, to which all of `openai`'s limits apply too",
    ANTHROPIC: "Tools in Anthropic's API",
    GEMINI: "Function declarations in Google's API and Vertex AI, with the schema in `parameters`",
    BEDROCK: "Amazon Bedrock's Converse API, and Anthropic's models behind it",
    DEEPSEEK: "DeepSeek's API",
    FIREWORKS: "Fireworks AI's API",
    LLAMA_CPP: "Local models served by llama.cpp, as in LM Studio",
    MOONSHOT: "Moonshot's API, for the Kimi models",
    XAI: "xAI's API, for the Grok models",
}
HOSTS = {
    CLAUDE_CODE: "Claude Code, and the Claude Agent SDK",
    CLAUDE_DESKTOP: "Claude Desktop, and connectors on claude.ai",
    CODEX: "OpenAI's Codex",
    COPILOT_CLI: "GitHub Copilot's command line",
    CURSOR: "The Cursor editor",
    GEMINI_CLI: "Google's Gemini CLI",
    OPENCODE: "OpenCode",
    VSCODE: "GitHub Copilot in VS Code",
    WINDSURF: "The Windsurf editor",
}
LIBRARIES = {name: library.about for name, library in libraries.LIBRARIES.items()}
CLIENTS = PROVIDERS | HOSTS | LIBRARIES

ONLY_WHEN_NAMED = (STRICT,)
DEFAULT_CLIENTS = tuple(name for name in CLIENTS if name not in ONLY_WHEN_NAMED)

# A client on the left has every limit of the one on the right.
INHERITS = {STRICT: OPENAI}

# Each of these hands an input schema to Anthropic's validator.
CLAUDE = (ANTHROPIC, BEDROCK, CLAUDE_CODE, CLAUDE_DESKTOP)
# Hosts that are reported to refuse a list with the error that the TypeScript SDK gives.
ON_TYPESCRIPT_SDK = (TYPESCRIPT, CLAUDE_CODE, CLAUDE_DESKTOP, CURSOR, GEMINI_CLI, OPENCODE)
