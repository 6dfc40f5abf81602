// Shared by the page, which starts the engine, and the engine, which starts its helpers and the unpacker.

/**
 * A message between workers. Without `json` it says that the worker has stopped.
 * @typedef {{json?: string, blobs?: Blob | (Blob | Blob[] | ArrayBuffer | null)[], memory?: number}} Message
 */

/** @type {string} the URL of the folder that has this file; a worker is told it, since its own is a blob's */
var scriptFolder;
if ("document" in globalThis) scriptFolder = new URL("web/", location.href).href;
/** @type {string | undefined} */
let workerURL;

/** @type {Map<Worker, number>} the WebAssembly memory of each worker started here, with that of its own workers */
const workerMemory = new Map();
const memoryOfWorkers = () => [...workerMemory.values()].reduce((sum, bytes) => sum + bytes, 0);

/**
 * @param {string} url
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(url) {
  const response = await fetch(url);
  // Not every static host knows the type that streaming compilation insists on.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {WebAssembly.Module | string} program compiled, or the name of a file beside worker.js
 * @param {(message: Message) => void} listener
 * @param {string} [name]
 * @returns {Worker}
 */
function startWorker(program, listener, name) {
  // Only a worker made from a blob inherits the page's content security policy.
  const scripts = ["../wasm_exec.js", "start-worker.js", "worker.js"].map((file) => new URL(file, scriptFolder).href);
  const source = `self.scriptFolder = ${JSON.stringify(scriptFolder)}; importScripts(...${JSON.stringify(scripts)});`;
  workerURL ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(workerURL, { name });
  worker.onmessage = (event) => {
    workerMemory.set(worker, event.data.memory ?? 0);
    listener(event.data);
  };
  worker.onerror = (event) => {
    // A helper's error would otherwise pass for one of the engine that started it.
    event.preventDefault();
    console.error(event.message);
    listener({});
  };
  worker.postMessage(program);
  return worker;
}
