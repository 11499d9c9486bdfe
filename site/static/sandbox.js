// Runs a visitor's code apart from the site: in a worker, inside a frame that has no origin.
// The browser then denies it the site's storage, channels and pages, and the frame's policy denies
// it the network. The page downloads for it, so a host needs no special headers.
// Whatever comes back is the visitor's code speaking: show it as text, or through `inert`.
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src data:";
const SITE = new URL("../..", import.meta.url);
const STUCK_MS = 3000;

let files = null;
let session = null;

export class Stopped extends Error {}

async function download(signal, onProgress) {
  async function get(address, base = SITE) {
    const response = await fetch(new URL(address, base), { signal }).catch(({ message }) => ({ message }));
    if (response.ok) return response;
    const cause = response.message ?? `HTTP ${response.status}; if the site has been rebuilt, reload the page`;
    throw new Error(`Python failed to load: ${address.split("/").pop()} could not be fetched (${cause}).`);
  }
  const sizes = await (await get(document.documentElement.dataset.sandbox)).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  async function bytes(address) {
    const counter = new TransformStream({
      transform(chunk, onward) {
        onProgress((done += chunk.length) / total);
        onward.enqueue(chunk);
      },
    });
    const body = (await get(address)).body.pipeThrough(counter);
    return [address.split("/").pop(), await new Response(body).arrayBuffer()];
  }
  const text = async (name) => (await get(name, import.meta.url)).text();
  const [frame, worker, ...named] = await Promise.all([
    text("sandbox-frame.js"),
    text("sandbox-worker.js"),
    ...Object.keys(sizes).map(bytes),
  ]);
  return { frame, worker, named: Object.fromEntries(named) };
}

/** One life of the interpreter. It takes one call at a time. */
class Session {
  #frame = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts" });
  #channel = new MessageChannel();
  #ended = Promise.withResolvers();
  #listening = new AbortController();
  #queue;
  busySince = Infinity;
  doing = "Loading Python…";

  constructor() {
    this.started = this.#queue = this.#untilEnded(this.#start());
    this.started.catch((error) => this.end(error));
  }

  call(name, given, onPrinted) {
    // After a pause, so that the last caller has finished with its answer.
    const before = this.#queue.catch(() => {}).then(() => new Promise((next) => setTimeout(next)));
    const run = async () => {
      this.busySince = performance.now();
      return this.#send({ name, given: given() }, onPrinted).finally(() => (this.busySince = Infinity));
    };
    return (this.#queue = this.#untilEnded(this.started.then(() => before).then(run)));
  }

  end(error) {
    this.#ended.reject(error);
    this.#listening.abort();
    this.#channel.port1.close();
    this.#frame.remove();
    if (session === this) session = null;
  }

  #untilEnded(promise) {
    return Promise.race([this.#ended.promise, promise]);
  }

  async #start() {
    const { signal } = this.#listening;
    files ??= await download(signal, (done) => (this.doing = `Loading Python… ${Math.floor(done * 10) * 10}%`));
    signal.throwIfAborted();
    this.doing = "Starting Python…";
    const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    this.#frame.srcdoc = `${policy}<script>${files.frame}</script>`;
    const onFailure = ({ source, data }) =>
      source && source === this.#frame.contentWindow && this.end(new Error(`Python failed: ${data}`));
    addEventListener("message", onFailure, { signal });
    await new Promise((loaded) => {
      this.#frame.onload = loaded;
      document.body.append(this.#frame);
    });
    this.#frame.contentWindow.postMessage(files.worker, "*", [this.#channel.port2]);
    await this.#send(files.named);
    this.doing = "Running…";
  }

  #send(message, onPrinted) {
    return new Promise((resolve, reject) => {
      this.#channel.port1.onmessage = ({ data }) => {
        if (data.printed !== undefined) onPrinted?.(String(data.printed));
        else if (data.failure) this.end(new Error(data.failure));
        else if (data.error) reject(new Error(data.error));
        else resolve(data.value);
      };
      this.#channel.port1.postMessage(message);
    });
  }
}

export const doing = () => session?.doing;

/** Call a Python function with what `given()` is when its turn comes. A mistake rejects with its traceback. */
export const call = (name, given, onPrinted) => (session ??= new Session()).call(name, given, onPrinted);

/** End every call. The next one starts a new interpreter, with nothing to download. */
export const stop = () => session?.end(new Stopped("Stopped."));

/** Wait for the call in hand, but not for an endless loop. */
export async function makeWay() {
  const since = session?.busySince;
  while (since < Infinity && session?.busySince === since) {
    if (performance.now() - since > STUCK_MS) stop();
    await new Promise((next) => setTimeout(next, 20));
  }
}
