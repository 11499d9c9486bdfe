// The whole of the sandbox's frame: it starts the worker, and passes it the page's port.
onmessage = ({ source, data, ports: [port] }) => {
  if (source !== parent) return;
  // Without an origin, Chromium starts a module from a data address but not from a blob.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(data)}`, { type: "module" });
  worker.onerror = ({ message }) => parent.postMessage(message ?? "its worker could not be started", "*");
  worker.postMessage(null, [port]);
  self.worker = worker;
};
