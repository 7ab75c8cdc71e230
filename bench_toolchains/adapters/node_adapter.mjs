// Serves a user's own @effectorhq/core over the JSON-lines protocol: node node_adapter.mjs PACKAGE_DIR
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

console.log = console.error; // standard output belongs to the protocol

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const about = readJson(join(process.argv[2], 'package.json'));
const entry = join(process.argv[2], about.main ?? 'index.js');
const core = await import(pathToFileURL(entry));

const catalog = join(dirname(entry), 'types-catalog.json');
if (core.setTypeCatalog && existsSync(catalog)) core.setTypeCatalog(readJson(catalog));

const jsonForm = (manifest) => (typeof manifest === 'string' ? core.parseEffectorToml(manifest) : manifest);
const problems = (list = []) => list.map((item) => (typeof item === 'string' ? { message: item } : item));

const operations = {
  check_types: ({ output, input }) => core.checkTypeCompatibility(output, input),
  validate({ manifest }) {
    const { valid, errors, warnings } = core.validateManifest(jsonForm(manifest));
    return { valid, errors: problems(errors), warnings: problems(warnings) };
  },
  compile({ manifest, target }) {
    try {
      return core.compile(jsonForm(manifest), target);
    } catch (error) {
      // The package's own error class is a refusal; anything else is a crash.
      if (core.EffectorError && error instanceof core.EffectorError) return { refused: error.message };
      throw error;
    }
  },
};

function reply(request) {
  if (request.op === 'hello') return { name: about.name, version: about.version, ops: Object.keys(operations) };
  try {
    return { id: request.id, result: operations[request.op](request) };
  } catch (error) {
    return { id: request.id, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(reply(JSON.parse(line)))}\n`);
}
