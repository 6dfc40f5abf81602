// Shared by the page, which starts the engine, and the engine, which starts the unpacker.

/**
 * A message between workers. Without `json` it says that the worker has stopped.
 * @typedef {{json?: string, blobs?: Blob | Blob[], memory?: number}} Message
 */

/**
 * @param {string} program the name of a .wasm file beside worker.js
 * @param {(message: Message) => void} listener
 * @returns {Worker}
 */
function startWorker(program, listener) {
  const worker = new Worker(`${"document" in globalThis ? "web/" : ""}worker.js`, { name: program });
  worker.onmessage = (event) => listener(event.data);
  worker.onerror = () => listener({});
  return worker;
}
