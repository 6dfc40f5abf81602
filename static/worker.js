// Runs the Go program that the worker is named after.
importScripts("../wasm_exec.js", "start-worker.js");

/** @type {Message[]} */
const early = [];
self.onmessage = (event) => early.push(event.data);

/** @type {WebAssembly.Memory | undefined} */
let memory;

/**
 * Called by Go once it can take messages.
 * @param {(json: string | undefined, blobs: Message["blobs"]) => void} handle
 */
function serve(handle) {
  queueMicrotask(() => {
    self.onmessage = (event) => handle(event.data.json, event.data.blobs);
    for (const message of early.splice(0)) handle(message.json, message.blobs);
  });
}

/**
 * @param {string} json
 * @param {Message["blobs"]} blobs
 */
function reply(json, blobs) {
  postMessage({ json, blobs, memory: memory?.buffer.byteLength });
}

/**
 * @param {Blob} blob
 * @returns {{reader: ReadableStreamReader<Uint8Array>, byob: boolean}}
 */
function openReader(blob) {
  try {
    return { reader: blob.stream().getReader({ mode: "byob" }), byob: true };
  } catch {
    return { reader: blob.stream().getReader(), byob: false };
  }
}

async function run() {
  const go = new Go();
  const response = await fetch(`${self.name}.wasm`);
  // Not every static host knows the type that streaming compilation insists on.
  const { instance } = await (response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.instantiateStreaming(response, go.importObject)
    : WebAssembly.instantiate(await response.arrayBuffer(), go.importObject));
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  await go.run(instance);
}

// The program never ends unless it fails.
run().catch(console.error).finally(() => postMessage({}));
