// before.mjs with each of the audit's fixes applied, in the form that the audit shows.
// With --schema-only, it declares its outputs but returns no structured content, against the audit's advice.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "library", version: "1.0.0" });
const dialect = { $schema: "https://json-schema.org/draft/2020-12/schema" };
const answer = (result) => ({
  content: [{ type: "text", text: JSON.stringify(result) }],
  structuredContent: process.argv.includes("--schema-only") ? undefined : result,
});

server.registerTool(
  "search_books",
  {
    description: "Search the catalogue for books whose title holds the query.",
    inputSchema: {
      query: z.string().describe("Words of the title."),
      shelves: z.array(z.string()).describe("The codes of the shelves to look on."),
      order: z.enum(["title", "year"]).describe('Either "title" or "year".'),
    },
    outputSchema: z.object({ query: z.string(), shelves: z.number() }).meta(dialect),
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  async ({ query, shelves }) => answer({ query, shelves: shelves.length }),
);
server.registerTool(
  "delete_loan",
  {
    description: "Delete a loan from the register, and return the book's title.",
    inputSchema: { loan_id: z.string().describe("The code on the borrower's slip.") },
    outputSchema: z.object({ title: z.string(), deleted: z.boolean() }).meta(dialect),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  },
  async () => answer({ title: "Middlemarch", deleted: true }),
);

await server.connect(new StdioServerTransport());
