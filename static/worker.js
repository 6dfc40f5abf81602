// Runs the Go program that comes as the first message.

/** @type {Message[]} */
const early = [];
self.onmessage = (first) => {
  self.onmessage = (event) => early.push(event.data);
  // The program never ends unless it fails.
  run(first.data).catch(console.error).finally(() => postMessage({}));
};

/** @type {WebAssembly.Memory | undefined} */
let memory;
/** @type {WebAssembly.Module} read by Go, which starts its helpers from it */
var compiled;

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
  const transfer = Array.isArray(blobs) ? blobs.filter((part) => part instanceof ArrayBuffer) : [];
  postMessage({ json, blobs, memory: (memory?.buffer.byteLength ?? 0) + memoryOfWorkers() }, { transfer });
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

/**
 * @param {Uint8Array} bytes which must not change until the Blob has come
 * @returns {Promise<Blob>}
 */
function streamToBlob(bytes) {
  const start = (/** @type {ReadableStreamDefaultController} */ stream) => {
    stream.enqueue(bytes);
    stream.close();
  };
  return new Response(new ReadableStream({ start })).blob();
}

/** @param {WebAssembly.Module | string} program */
async function run(program) {
  const go = new Go();
  compiled = typeof program === "string" ? await compile(scriptFolder + program) : program;
  const instance = await WebAssembly.instantiate(compiled, go.importObject);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  await go.run(instance);
}
