// Runs Python off the page's thread. It answers calls in order, and reports downloads and failures.
const APP = "/app";
const site = new URL("../..", import.meta.url);
const plainFetch = self.fetch.bind(self);
const downloads = new Map();
let sizes = {};

function fail(error) {
  postMessage({ failure: String(error?.message ?? error) });
}

function report(path, loaded) {
  if (loaded && !downloads.has(path)) return;
  downloads.set(path, loaded);
  let [done, total] = [0, 0];
  for (const [name, bytes] of downloads) {
    done += bytes;
    total += sizes[name] ?? bytes;
  }
  postMessage({ progress: total ? done / total : 0 });
}

async function count(path, response) {
  const reader = response.body.getReader();
  for (let loaded = 0, chunk; !(chunk = await reader.read()).done; ) {
    report(path, (loaded += chunk.value.length));
  }
}

// Pyodide stays silent when a download fails, so every fetch is watched here.
self.fetch = async (url, options) => {
  const path = String(url).replace(site.href, "");
  const refuse = (cause) => {
    const error = new Error(`${path} could not be fetched (${cause})`);
    fail(error);
    throw error;
  };
  report(path, 0);
  const response = await plainFetch(url, options).catch((error) => refuse(error.message));
  if (response.status === 404) refuse("HTTP 404; if the site has been rebuilt, reload the page");
  if (!response.ok) refuse(`HTTP ${response.status}`);
  count(path, response.clone()).catch((error) => fail(`${path} broke off (${error.message})`));
  const wasm = "application/wasm";
  const isMislabelled = path.endsWith(".wasm") && response.headers.get("content-type") !== wasm;
  return isMislabelled ? new Response(response.body, { headers: { "content-type": wasm } }) : response;
};

const get = (path) => fetch(new URL(path, site));

function write(pyodide, files) {
  for (const [path, content] of Object.entries(files)) {
    const whole = `${APP}/${path}`;
    pyodide.FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    pyodide.FS.writeFile(whole, content);
  }
}

async function start() {
  const manifest = await (await get(self.name)).json();
  sizes = manifest.sizes;
  const [indexURL, stdLibURL] = [manifest.pyodide, manifest.stdlib].map((path) => new URL(path, site).href);
  const [pyodide, core] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL, stdLibURL })),
    get(manifest.core).then((response) => response.json()),
  ]);
  const empty = Object.values(manifest.deferred).flat().map((path) => [path, ""]);
  write(pyodide, { ...Object.fromEntries(empty), ...core });
  pyodide.runPython(`import sys; sys.path[:0] = "${APP}", "${APP}/site"`);
  const python = pyodide.pyimport("view.worker");
  python.defer(JSON.stringify(manifest.deferred));
  return { pyodide, python, deferred: manifest.deferred };
}

async function fetchPack({ pyodide, python, deferred }, address) {
  const response = await get(address);
  const files = address.endsWith(".json")
    ? await response.json()
    : { [deferred[address][0]]: new Uint8Array(await response.arrayBuffer()) };
  write(pyodide, files);
  python.fetched(address);
}

async function answer({ id, name, given }) {
  const engine = await started;
  for (;;) {
    if (downloads.size) postMessage({ isComputing: true });
    downloads.clear();
    const { needs, value } = JSON.parse(engine.python.call(name, JSON.stringify(given)));
    if (!needs) return postMessage({ id, value });
    await fetchPack(engine, needs);
  }
}

const started = start();
let queue = started.catch(fail);
self.onmessage = ({ data }) => {
  queue = queue.then(() =>
    answer(data).catch((error) =>
      error.name === "PythonError" ? postMessage({ id: data.id, error: error.message }) : fail(error),
    ),
  );
};
self.onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};
postMessage({ isListening: true });
