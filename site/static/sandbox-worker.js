// Python for a visitor's code. It has no origin and no network, so the page sends it every file.
const NOWHERE = "https://sandbox.invalid/";
const MOST_PRINTED = 20_000;
const LOT = 100;

async function start(files) {
  const refuse = self.fetch;
  const module = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const headers = { "content-type": "application/wasm" };
  self.fetch = async (url) => new Response(files[String(url).replace(NOWHERE, "")], { headers });
  const pyodide = await (await module("pyodide.mjs")).loadPyodide({
    indexURL: NOWHERE,
    stdLibURL: `${NOWHERE}whole_stdlib.zip`,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
    stdin: () => null,
  });
  self.fetch = refuse;
  pyodide.unpackArchive(files["project.zip"], "zip", { extractDir: "/app" });
  pyodide.runPython('import os, sys; os.chdir("/app"); sys.path[:0] = "/app", "/app/site"');
  return pyodide;
}

function listen(pyodide, port) {
  const runner = pyodide.pyimport("runner");
  const decoder = new TextDecoder();
  let room, writes, held;
  function send() {
    if (held) port.postMessage({ printed: held });
    held = "";
  }
  // An endless loop that prints must not flood the page, so after the first lines they go in lots.
  function write(bytes) {
    if (room > 0) {
      const printed = decoder.decode(bytes, { stream: true }).slice(0, room);
      room -= printed.length;
      held += room > 0 ? printed : `${printed}\n… and more, which is not shown.\n`;
      if (++writes < LOT || writes % LOT === 0 || room <= 0) send();
    }
    return bytes.length;
  }
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.runPython("sys.stdout.reconfigure(line_buffering=True)");
  port.onmessage = ({ data: { name, given } }) => {
    [room, writes, held] = [MOST_PRINTED, 0, ""];
    try {
      const answer = JSON.parse(runner.call(name, JSON.stringify(given)));
      send();
      port.postMessage(answer);
    } catch (error) {
      port.postMessage({ failure: `Python crashed: ${error.message}` });
    }
  };
  port.postMessage({ value: null });
}

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = ({ data: files }) =>
    start(files)
      .then((pyodide) => listen(pyodide, port))
      .catch((error) => port.postMessage({ failure: `Python failed to start: ${error.message}` }));
};
