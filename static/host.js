// What the page needs of the browser before its wasm has arrived, or inside an event.

/** @typedef {{name: string, file: File}} Named */

/** Holds calls until Go listens for them. */
class Mailbox {
  /** @type {unknown[]} */
  #held = [];
  /** @type {((value: unknown) => void) | undefined} */
  #listener;

  /** @param {unknown} value */
  send = (value) => (this.#listener ? this.#listener(value) : this.#held.push(value));

  /** @param {(value: unknown) => void} listener */
  listen(listener) {
    this.#listener = listener;
    for (const value of this.#held.splice(0)) listener(value);
  }
}

var hiveprep = {
  files: new Mailbox(),
  replies: new Mailbox(),
  updates: new Mailbox(),
  /** @type {WebAssembly.Module | string} */
  program: "app.wasm",
  /** @type {Worker | undefined} */
  engine: undefined,

  startEngine() {
    this.engine?.terminate();
    this.engine = startWorker(this.program, this.replies.send);
  },

  /**
   * @param {Blob} blob
   * @param {string} name
   */
  save(blob, name) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" })), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
  },

  /**
   * @param {string} svg
   * @param {string} name
   */
  async savePNG(svg, name) {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    this.save(await canvas.convertToBlob(), name);
  },

  /** Does what rendering cannot: shows each control's value, which an attribute does not, and opens or leaves the dialog. */
  settle() {
    for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-value]"))) {
      const value = JSON.parse(control.dataset.value ?? "");
      if (typeof value === "boolean") control.checked = value;
      else if (control.value !== value && (control !== document.activeElement || control.tagName === "SELECT")) control.value = value;
    }
    const dialog = document.querySelector("dialog");
    if (dialog?.childElementCount && !dialog.open) dialog.showModal();
    if (dialog?.open && !dialog.childElementCount) dialog.close();
  },

  /**
   * @param {string} key
   * @param {string} [value] to store
   */
  stored(key, value) {
    try {
      if (value !== undefined) localStorage.setItem(key, value);
      return localStorage.getItem(key) ?? "";
    } catch {
      return ""; // storage is off or full, and only a convenience is lost
    }
  },

  /** Called once files can be taken, so that filling the offline cache does not delay that. */
  async goOffline() {
    const registration = await navigator.serviceWorker?.register("app-worker.js").catch(() => undefined);
    const offer = () => {
      const { waiting, active } = registration ?? {};
      if (!waiting || !active) return;
      this.updates.send(() => {
        navigator.serviceWorker.oncontrollerchange = () => location.reload();
        waiting.postMessage("take over");
      });
    };
    registration?.installing?.addEventListener("statechange", offer);
    registration?.addEventListener("updatefound", () => registration.installing?.addEventListener("statechange", offer));
    offer();
  },
};

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Named[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Promise<Named[]>[]} */
  const found = [];
  while (entry.name !== ".git") {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject)); // a hundred at a time
    if (some.length === 0) break;
    found.push(...some.map(filesIn));
  }
  return (await Promise.all(found)).flat();
}

/** @param {boolean} over */
const showDragging = (over) => document.documentElement.classList.toggle("dragging", over);

/** @param {DragEvent} event */
function acceptFiles(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showDragging(true);
}

// When the element under the pointer has just changed, its dragenter decides whether a drop is taken.
addEventListener("dragenter", acceptFiles);
addEventListener("dragover", acceptFiles);
addEventListener("dragleave", (event) => event.relatedTarget || showDragging(false));
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showDragging(false);
  // The items are gone after the first wait, so every entry is taken before it.
  const found = [...event.dataTransfer.items].map((item) => {
    const entry = item.webkitGetAsEntry(), file = item.getAsFile();
    return entry?.isDirectory ? filesIn(entry) : file ? [{ name: file.name, file }] : [];
  });
  Promise.all(found).then((lists) => hiveprep.files.send(lists.flat()), (error) => hiveprep.files.send(String(error)));
});

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
  hiveprep.files.send([...target.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  target.value = ""; // so that the same file can be chosen again
});

// A chart is one tab stop, and the arrow keys move among its bars.
addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof SVGGElement)) return;
  const bars = [...(target.ownerSVGElement?.querySelectorAll("g") ?? [])], at = bars.indexOf(target);
  const next = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: bars.length - 1 }[key];
  if (next !== undefined) bars[next]?.focus();
  else if (key === "Enter" || key === " ") target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else return;
  event.preventDefault();
});

document.documentElement.dataset.theme = hiveprep.stored("hiveprep.theme");

compile("web/app.wasm").then(async (program) => {
  hiveprep.program = program;
  hiveprep.startEngine();
  const go = new Go();
  go.run(await WebAssembly.instantiate(program, go.importObject));
}).catch(() => document.querySelector(".unstarted")?.removeAttribute("hidden"));
