// Runs one JavaScript adapter: `node run.mjs ADAPTER`. It speaks as run.py does.
import net from "node:net";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// What a library prints must not pass for an answer.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
net.Socket.prototype.connect = () => {
  throw new Error("a replay has no network");
};

const adapter = await import(pathToFileURL(process.argv[2]));
let recorded, send, connection;
let clients = [];

// What an adapter's `connect` is given. `command` and `args` start the server.
const replay = {
  command: "sh",
  args: ["server"],
  // Close this client with the connection.
  enter(client) {
    clients.push(client);
    return client;
  },
  // A `fetch` that records a request in place of sending it.
  async fetch(url, options) {
    recorded = JSON.parse(options.body);
    return Response.json({ error: { message: "recorded" } }, { status: 400 });
  },
};

async function answer(line) {
  recorded = undefined;
  try {
    if (line !== connection) {
      await Promise.all(clients.map((client) => client.close()));
      clients = [];
      send = await adapter.connect(replay);
      connection = line;
    }
    return JSON.stringify({ request: (await send()) ?? null });
  } catch (error) {
    if (recorded !== undefined) return JSON.stringify({ request: recorded });
    const cause = error.cause?.message ? `: ${error.cause.message}` : "";
    return JSON.stringify({ error: `${error.name}: ${error.message}${cause}` });
  }
}

let hasGreeted = false;
for await (const line of createInterface({ input: process.stdin })) {
  write((hasGreeted ? await answer(line) : JSON.stringify({ version: String(adapter.VERSION ?? "") })) + "\n");
  hasGreeted = true;
}
