// Shared by the page, which starts the engine, and the engine, which starts its helpers and the unpacker.

/**
 * A message between workers. Without `json` it says that the worker has stopped.
 * @typedef {{json?: string, blobs?: Blob | (Blob | Blob[] | ArrayBuffer | null)[], memory?: number}} Message
 */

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
  const worker = new Worker("document" in globalThis ? "web/worker.js" : "worker.js", { name });
  worker.onmessage = (event) => {
    workerMemory.set(worker, event.data.memory ?? 0);
    listener(event.data);
  };
  worker.onerror = () => listener({});
  worker.postMessage(program);
  return worker;
}
