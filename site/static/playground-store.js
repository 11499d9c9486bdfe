// The playground's catalog and edits, kept in this browser. Both are kept for good: a change of
// shape needs a new `version`, and code that still reads this one.
//   catalog: { version, key, name, size, strategy, stored }
//   edits:   { version, key, entries: [[slug, entry]] }, where `key` is the catalog's
// Every tab shares them, so each change is made to what is stored now, in one transaction.
const VERSION = 1;
const STORE = "playground";
// Several sites can share an origin, so each keeps its own.
export const OWN_NAME = `knowledge-router ${new URL("../..", import.meta.url).pathname}`;
export const SAMPLE = { key: "sample", name: "Sample files", size: 0 };

const otherTabs = new BroadcastChannel(OWN_NAME);
let opening;

const done = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    request.onerror = request.onabort = () => reject(request.error ?? new Error("it was refused"));
  });

async function store(mode) {
  if (!opening) {
    const request = indexedDB.open(OWN_NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    opening = done(request);
  }
  return (await opening).transaction(STORE, mode).objectStore(STORE);
}

/** Whether a value is a name and something of a type. */
export const isPair = (pair, type) => typeof pair?.[0] === "string" && typeof pair[1] === type && Array.isArray(pair);

const SHAPES = {
  catalog: ({ key, name, strategy, stored }) => [key, name, strategy, stored].every((text) => typeof text === "string"),
  edits: ({ entries }) => Array.isArray(entries) && entries.every((pair) => isPair(pair, "object")),
};

/** A record, unless there is none or it is not one of ours. */
async function get(records, name) {
  const value = await done(records.get(name));
  if (value?.version > VERSION) throw new Error("a newer version of this site saved it");
  return value && SHAPES[name](value) ? value : undefined;
}

async function commit(records, key, edits) {
  records.put({ version: VERSION, key, entries: [...edits] }, "edits");
  records.transaction.commit();
  await done(records.transaction, "complete");
  otherTabs.postMessage("changed");
}

/** What is stored. A catalog can be large, so one that is already `held` is not read again. */
async function read(records, held) {
  const edits = await get(records, "edits");
  const catalog = held && held.key === edits?.key ? held : ((await get(records, "catalog")) ?? SAMPLE);
  return { catalog: catalog.key === held?.key ? held : catalog, edits: new Map(edits?.key === catalog.key ? edits.entries : []) };
}

export const recall = async (held) => read(await store("readonly"), held);

/** Change the stored edits and give what is stored then. Another catalog's are left alone. */
export async function saveEdits(catalog, change) {
  const records = await store("readwrite");
  const stored = await read(records, catalog);
  if (stored.catalog === catalog) {
    change(stored.edits);
    await commit(records, catalog.key, stored.edits);
  }
  return stored;
}

export async function saveCatalog(catalog) {
  const records = await store("readwrite");
  if (catalog === SAMPLE) records.delete("catalog");
  else records.put({ ...catalog, version: VERSION }, "catalog");
  await commit(records, catalog.key, []);
}

/** Call `listener` whenever another tab may have changed what is stored. */
export function whenChangedElsewhere(listener) {
  otherTabs.onmessage = listener;
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
