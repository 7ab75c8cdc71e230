import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export async function connect(replay) {
  const transport = replay.enter(new StdioClientTransport({ command: replay.command, args: replay.args }));
  const client = new Client({ name: "replay", version: "1" });
  await client.connect(transport);

  // The SDK returns one page, and leaves the next to its caller.
  return async function send(cursor) {
    const page = await client.listTools(cursor ? { cursor } : undefined);
    return page.nextCursor ? [...page.tools, ...(await send(page.nextCursor))] : page.tools;
  };
}
