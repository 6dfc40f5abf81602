// DuckDB-Wasm's side of the race.

/**
 * Starts a bundle, which is not timed: "eh" has one thread, and "coi" one for each core.
 * @param {"eh" | "coi"} bundle
 */
async function startPeer(bundle) {
  /** @param {string} file */
  const address = (file) => `${location.origin}/dist/${file}`;
  /** @type {typeof import("../tools/node_modules/@duckdb/duckdb-wasm")} */
  const duckdb = await import(`${location.origin}/client.js`);
  const threads = bundle === "coi" ? navigator.hardwareConcurrency : 1;
  const database = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker(address(`duckdb-browser-${bundle}.worker.js`)));
  await database.instantiate(address(`duckdb-${bundle}.wasm`), bundle === "coi" ? address("duckdb-browser-coi.pthread.worker.js") : null);
  await database.open({ maximumThreads: threads });
  const connection = await database.connect();
  for (const setting of ["autoinstall", "autoload"]) await connection.query(`SET ${setting}_known_extensions = false`);

  /** @param {File} file */
  const register = async (file) =>
    bundle === "coi" // whose threads cannot read from a File
      ? database.registerFileBuffer(file.name, new Uint8Array(await file.arrayBuffer()))
      : database.registerFileHandle(file.name, file, duckdb.DuckDBDataProtocol.BROWSER_FILEREADER, true);
  return { connection, register };
}

/**
 * Times the chosen files to their last answer, and then the tables to Blobs of text. Nothing is drawn or saved.
 * @param {"eh" | "coi"} bundle
 * @param {string[]} statements
 * @param {string[]} tables
 * @returns {Promise<{charts: number, download: number, bytes: number}>}
 */
async function racePeer(bundle, statements, tables) {
  const { connection, register } = await startPeer(bundle);
  const dropped = performance.now();
  for (const file of document.querySelector("input")?.files ?? []) await register(file);
  for (const statement of statements) await connection.query(statement);
  const answered = performance.now();

  // A batch of whole lines is already the file's bytes, so this beats COPY.
  let bytes = 0;
  for (const table of tables) {
    const chunks = [];
    for await (const batch of await connection.send(`SELECT concat_ws('\t', *COLUMNS(*)) || '\n' FROM ${table}`, true)) {
      const lines = batch.data.children[0];
      chunks.push(lines.values.subarray(0, lines.valueOffsets[batch.numRows]));
    }
    bytes += new Blob(chunks).size;
  }
  return { charts: answered - dropped, download: performance.now() - answered, bytes };
}
