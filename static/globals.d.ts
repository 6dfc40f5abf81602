/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** From cmd/build, for the service worker. */
declare const VERSION: string;
declare const FILES: string[];

/** Cloudflare compiles an imported wasm file. */
declare module "*.wasm" {
  const program: WebAssembly.Module;
  export default program;
}
