// A server as people first write one. after.mjs is the same with each of the audit's fixes applied.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "library", version: "1.0.0" });
const answer = (text) => ({ content: [{ type: "text", text }] });

server.registerTool(
  "search_books",
  {
    description: "Search the catalogue for books whose title holds the query.",
    inputSchema: { query: z.string(), shelves: z.any(), order: z.string().describe('Either "title" or "year".') },
  },
  async ({ query, shelves, order }) => answer(`Found ${query} on ${shelves.length} shelves, by ${order}.`),
);
server.registerTool("delete_loan", { inputSchema: { loan_id: z.string() } }, async ({ loan_id }) =>
  answer(`Deleted the loan ${loan_id}.`),
);

await server.connect(new StdioServerTransport());
