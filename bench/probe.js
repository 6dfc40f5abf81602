// The instruments that the benchmark puts in hiveprep's page, before the page's own scripts run.

var probe = {
  /** The longest task on the page's thread since this was last reset. The browser reports none under 50 ms. */
  longestTask: 0,
  /** @type {WebAssembly.Memory | undefined} */
  pageMemory: undefined,
  /** The most that the engine has said that it and its own workers have. */
  workerMemory: 0,
  /** @type {Promise<number> | undefined} milliseconds from the choice of files to their charts */
  loaded: undefined,

  /**
   * Resolves to the time at which the page is ready and a condition holds.
   * @param {() => boolean} [condition]
   * @returns {Promise<number>}
   */
  ready(condition = () => true) {
    const start = performance.now();
    return new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        const state = document.querySelector("[data-state]")?.getAttribute("data-state");
        if (state === "error") reject(new Error(`after ${Math.round(performance.now() - start)} ms the page says: ${document.querySelector(".messages")?.textContent}`));
        else if (state === "ready" && condition()) resolve(performance.now());
        else return;
        observer.disconnect();
      });
      observer.observe(document, { attributes: true, childList: true, subtree: true });
    });
  },

  expectFiles() {
    let chosen = NaN;
    addEventListener("change", () => (chosen = performance.now()), { capture: true, once: true });
    this.longestTask = 0;
    this.loaded = this.ready().then((now) => now - chosen);
  },

  /**
   * Clicks a control, or gives it a value, and times the page until an element has changed and been painted.
   * @param {string} control
   * @param {string} value or, in a menu, an option's label
   * @param {string} changing
   */
  async redraw(control, value, changing) {
    const element = /** @type {HTMLInputElement | HTMLSelectElement} */ (document.querySelector(control));
    const markup = () => document.querySelector(changing)?.outerHTML, before = markup();
    const changed = this.ready(() => markup() !== before), start = performance.now();
    if (value) {
      element.value = element instanceof HTMLSelectElement ? [...element.options].filter((option) => option.text.includes(value))[0].value : value;
      element.dispatchEvent(new Event("change", { bubbles: true }));
    } else element.click();
    await changed;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
  },
};

new PerformanceObserver((list) => {
  for (const task of list.getEntries()) probe.longestTask = Math.max(probe.longestTask, task.duration);
}).observe({ type: "longtask" });

WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
  async apply(instantiate, self, args) {
    const instance = await Reflect.apply(instantiate, self, args);
    probe.pageMemory = instance.exports?.mem;
    return instance;
  },
});

globalThis.Worker = class extends Worker {
  /** @param {ConstructorParameters<typeof Worker>} args */
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => (probe.workerMemory = Math.max(probe.workerMemory, data.memory ?? 0)));
  }
};
