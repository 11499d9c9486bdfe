// One Python worker. Calls wait while it starts, and through a failure and a restart.
const PATIENCE_MS = 30_000;
const MANIFEST = new URL(document.documentElement.dataset.manifest, location).href;

export class Python extends EventTarget {
  #waiting = new Map();
  #lastId = 0;
  #worker;
  #watchdog;
  #isListening = false;
  #preparation = null;

  /** Call a function of `site/view`, such as "demo.render". */
  call(name, ...given) {
    return new Promise((resolve, reject) => {
      const message = { id: ++this.#lastId, name, given };
      this.#waiting.set(message.id, { message, resolve, reject });
      if (this.#isListening) this.#worker.postMessage(message);
    });
  }

  /** Make a call now, and again before any other whenever the worker is restarted. */
  prepare(name, ...given) {
    this.#preparation = { name, given };
    return this.call(name, ...given);
  }

  unprepare() {
    this.#preparation = null;
  }

  start() {
    this.stop();
    this.#progress(0);
    if (location.protocol === "file:") return this.#fail("serve this folder over HTTP, not as files");
    // The page's security policy binds a worker only if it starts from a blob.
    // It has no address of its own then, so its name tells it what to load.
    const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url))};`;
    const blob = new Blob([source], { type: "text/javascript" });
    const worker = (this.#worker = new Worker(URL.createObjectURL(blob), { type: "module", name: MANIFEST }));
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => this.#fail(event.message ?? "worker.js could not be started");
  }

  stop() {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = null;
    this.#isListening = false;
  }

  #receive(data) {
    if (data.failure) return this.#fail(data.failure);
    if (data.isListening) {
      this.#isListening = true;
      if (this.#preparation) this.#worker.postMessage(this.#preparation);
      return this.#waiting.forEach(({ message }) => this.#worker.postMessage(message));
    }
    if ("progress" in data) return this.#waiting.size && this.#progress(data.progress);
    clearTimeout(this.#watchdog);
    if (!this.#waiting.has(data.id)) return;
    const { resolve, reject } = this.#waiting.get(data.id);
    this.#waiting.delete(data.id);
    if (data.error) reject(new Error(data.error));
    else resolve(data.value);
    this.#say("answer");
  }

  #progress(fraction) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#fail("nothing has arrived for 30 seconds"), PATIENCE_MS);
    this.#say("progress", fraction);
  }

  #fail(cause) {
    this.stop();
    this.#say("failure", cause);
  }

  #say(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
