/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** From cmd/build, for the service worker. */
declare const VERSION: string;
declare const FILES: string[];
