// Serves effector's JavaScript packages over the JSON-lines protocol: node node_adapter.mjs PACKAGE_DIR...
import { existsSync, readFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

console.log = console.error; // standard output belongs to the protocol

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));

function describe(folder) {
  const url = pathToFileURL(join(folder, 'package.json'));
  const { name = basename(folder), version = '', main, exports } = readJson(url);
  let entry = main ?? exports ?? 'index.js';
  while (typeof entry === 'object') entry = entry['.'] ?? entry.import ?? entry.default;
  return { name, version, exports, url: url.href, entry: pathToFileURL(join(folder, entry)).href };
}

const packages = process.argv.slice(2).map(describe);
if (packages.length > 1) nodeModule.register('./node_siblings.mjs', import.meta.url, { data: packages });

// Every package's exports. Where two share a name, the earlier package's counts.
let api = {};
for (const { name, entry } of packages) {
  const loaded = await import(entry).catch((error) => {
    const hint = error.code === 'ERR_MODULE_NOT_FOUND' ? '; install what it needs, or name that folder too' : '';
    console.error(`${name} does not load: ${error.message.split(' imported from ')[0]}${hint}`);
    process.exit(1);
  });
  const catalog = new URL('types-catalog.json', entry);
  if (loaded.setTypeCatalog && existsSync(catalog)) loaded.setTypeCatalog(readJson(catalog));
  api = { ...loaded.default, ...loaded, ...api };
}

class Unsupported extends Error {}
class Unparsed extends Error {}

// What a parser throws is its verdict on the text, unless it is the kind of error that a bug raises.
function parse(parser, text) {
  if (!parser) throw new Unsupported();
  try {
    return parser(text);
  } catch (error) {
    const isBug = [TypeError, RangeError, ReferenceError].some((kind) => error instanceof kind);
    throw isBug ? error : new Unparsed(error.message ?? error);
  }
}

const isRefusal = (error) => error instanceof Unparsed || (api.EffectorError && error instanceof api.EffectorError);
const jsonForm = (manifest) => (typeof manifest === 'string' ? parse(api.parseEffectorToml, manifest) : manifest);

function problem(item) {
  return typeof item === 'string' ? { message: item } : { message: item.message, at: item.at ?? item.step };
}

async function verdict(check) {
  try {
    const { valid, errors = [], warnings = [], contexts } = await check();
    return { valid, errors: errors.map(problem), warnings: warnings.map(problem), contexts };
  } catch (error) {
    if (isRefusal(error)) return { valid: false, errors: [{ message: error.message }] };
    throw error;
  }
}

function checkTypes({ output, input, types }) {
  return api.checkTypeCompatibility(output, input, types ?? undefined);
}

function validate({ manifest }) {
  return verdict(() => api.validateManifest(jsonForm(manifest)));
}

function checkPipeline({ pipeline, registry, context }) {
  const entries = new Map(Object.entries(registry));
  return verdict(() => api.typeCheck(parse(api.parsePipeline, pipeline), entries, context ?? undefined));
}

async function scan({ folder, file }) {
  console.log = () => {}; // the scanner prints the report that it also returns
  try {
    const { findings } = await api.scan(folder);
    return findings
      .filter((finding) => !finding.file || resolve(folder, finding.file) === file)
      .map(({ rule, severity, message, line }) => ({ rule, severity, message, line }));
  } finally {
    console.log = console.error;
  }
}

async function compile({ manifest, target }) {
  try {
    return await api.compile(jsonForm(manifest), target);
  } catch (error) {
    if (isRefusal(error)) return { refused: error.message };
    throw error;
  }
}

const operations = {};
if (api.checkTypeCompatibility) operations.check_types = checkTypes;
if (api.validateManifest) operations.validate = validate;
if (api.parsePipeline && api.typeCheck) operations.check_pipeline = checkPipeline;
if (api.scan) operations.scan = scan;
if (api.compile) operations.compile = compile;
if (Object.keys(operations).length === 0) {
  console.error('it exports none of checkTypeCompatibility, validateManifest, typeCheck, scan and compile');
  process.exit(1);
}

function hello() {
  const [first, ...others] = packages.map(({ name }) => name);
  return {
    name: [first, ...others.map((name) => name.split('/').at(-1))].join(' + '),
    version: [...new Set(packages.map(({ version }) => version))].join(', '),
    ops: Object.keys(operations),
  };
}

async function reply(request) {
  if (request.op === 'hello') return hello();
  try {
    return { id: request.id, result: await operations[request.op](request) };
  } catch (error) {
    return error instanceof Unsupported ? { id: request.id, unsupported: true } : { id: request.id, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await reply(JSON.parse(line)))}\n`);
}
