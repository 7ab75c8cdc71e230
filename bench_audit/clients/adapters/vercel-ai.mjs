import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";

export async function connect(replay) {
  const transport = new StdioTransport({ command: replay.command, args: replay.args });
  const client = replay.enter(await createMCPClient({ transport }));
  const model = createOpenAI({ apiKey: "none", fetch: replay.fetch })("gpt-5");
  return async () => generateText({ model, prompt: "Hello", tools: await client.tools(), maxRetries: 0 });
}
