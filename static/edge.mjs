// The Cloudflare Worker around the endpoint's wasm.
import "./wasm_exec.js";
import program from "./edge.wasm";

/** @typedef {{HIVEPREP_TOKEN?: string | null}} Env */
/** @typedef {{handleRequest: (request: Request) => Promise<Response>}} Binding */

/**
 * One instance serves every request. One for each, as the library's own script
 * makes, leaves its memory to the collector, and a few large ones pass the limit.
 * @type {{binding: Binding, go: Go, memory: WebAssembly.Memory} | undefined}
 */
let running;

/** @param {Env} env */
function start(env) {
  const go = new Go(), binding = /** @type {Binding} */ ({});
  Object.assign(globalThis, { context: { env: { HIVEPREP_TOKEN: env.HIVEPREP_TOKEN ?? "" }, binding } }); // where the library looks for both
  // A timer belongs to the request that set it and dies with it. Nothing here waits for one.
  Object.assign(go.importObject.gojs, { "runtime.scheduleTimeoutEvent"() {}, "runtime.clearTimeoutEvent"() {} });
  const instance = new WebAssembly.Instance(program, { ...go.importObject, workers: { ready() {} } });
  go.run(instance);
  return { binding, go, memory: /** @type {WebAssembly.Memory} */ (instance.exports.mem) };
}

/** When the request under way must be over. Requests take turns, because the memory holds only one. */
let busyUntil = 0;

/**
 * @param {Request} request
 * @param {Env} env
 */
async function answer(request, env) {
  while (Date.now() < busyUntil) await new Promise((resolve) => setTimeout(resolve, 20));
  // A turn that was never given back belonged to a request that the runtime cut off.
  if (busyUntil > 0 || !running || running.go.exited) running = start(env);
  const { binding, memory } = running, turn = (busyUntil = Date.now() + 60_000);
  try {
    const response = await binding.handleRequest(request);
    response.headers.set("Hiveprep-Memory", String(memory.buffer.byteLength));
    return response;
  } finally {
    if (busyUntil === turn) busyUntil = 0;
  }
}

export default {
  /** @type {typeof answer} */
  async fetch(request, env) {
    const response = await answer(request, env);
    // A client that is still sending would see a broken pipe in place of the refusal.
    if (request.body && !request.body.locked) await request.body.pipeTo(new WritableStream());
    return response;
  },
};
