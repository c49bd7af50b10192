// What the app keeps in the browser. One entry for each fact, so that two tabs never overwrite
// each other's. The 1 is the format's version.
const PREFIX = "ascend-c-lab/1/";

// Does `work` with the storage, and gives `otherwise` if the browser allows none, or it is full.
function withStorage(work, otherwise) {
  try {
    return work(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return otherwise;
  }
}

function storedEntries(...kinds) {
  return withStorage((storage) => Object.fromEntries(Object.keys(storage)
    .filter((name) => kinds.some((kind) => name.startsWith(`${PREFIX}${kind}/`)))
    .map((name) => [name.slice(PREFIX.length), storage[name]])), {});
}

// Says whether it worked.
function storeEntries(entries) {
  return withStorage((storage) => {
    Object.entries(entries).forEach(([name, value]) => storage.setItem(PREFIX + name, value));
    return true;
  }, false);
}

const draftKey = (slot) => `${PREFIX}draft/${slot}`;

function readDraft(slot) {
  return JSON.parse(withStorage((storage) => storage.getItem(draftKey(slot)), null))?.files;
}

// Null removes the draft. Says whether it worked.
function writeDraft(slot, draft) {
  return withStorage((storage) => {
    if (draft) storage.setItem(draftKey(slot), JSON.stringify(draft));
    else storage.removeItem(draftKey(slot));
    return true;
  }, false);
}

// Each draft's title, by its slot.
function listDrafts() {
  return Object.fromEntries(Object.entries(storedEntries("draft"))
    .map(([name, draft]) => [name.slice("draft/".length), JSON.parse(draft).title]));
}
