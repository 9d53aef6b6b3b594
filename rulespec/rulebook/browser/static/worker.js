// The other end of python.js.

const CALL = `
import json, pkgutil
lambda name, values: json.dumps(pkgutil.resolve_name(name)(*json.loads(values)))
`;
const address = (name) => new URL(name, import.meta.url).href;
let call;

// Pyodide reports no progress, and waits for ever if a file is missing. So each file is fetched
// here first, and Pyodide finds it in the browser's cache.
async function download(name, onBytes = () => {}) {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start(libraries) {
  const { runtime, sizes } = await new Response(await download("files.json")).json();
  const archives = ["rulespec", ...libraries].map((name) => `${name}.zip`);
  const names = [...archives, ...runtime];
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const count = (bytes) => postMessage({ progress: Math.min((loaded += bytes) / total, 1) });
  const files = await Promise.all(names.map((name) => download(name, count)));
  // The same goes for WebAssembly that is damaged or that this browser cannot run.
  await WebAssembly.compile(files[names.indexOf("pyodide.asm.wasm")]);
  const { loadPyodide } = await import(address("pyodide.mjs"));
  const pyodide = await loadPyodide();
  for (const archive of files.slice(0, archives.length)) pyodide.unpackArchive(archive, "zip");
  call = pyodide.runPython(CALL);
  return ["python.js", "worker.js", "files.json", ...names].map(address);
}

onmessage = async ({ data: { id, libraries, name, values } }) => {
  try {
    postMessage({ id, result: libraries ? await start(libraries) : call(name, values) });
  } catch (error) {
    postMessage({ id, error: error.message });
  }
};
