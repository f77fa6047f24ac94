// PyScript's interpreter, on the page and in the worker. The page imports it before PyScript.
export { loadPyodide, version } from "./pyodide.mjs";

// PyScript opens IndexedDB for a package cache that this site does not use, and never starts if the
// browser blocks storage. So that one database is always given as empty.
const answer = (result) => {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
};
const store = { getAllKeys: () => answer([]), clear: () => answer() };
const emptyDatabase = { transaction: () => ({ objectStore: () => store }), close() {} };
const open = IDBFactory.prototype.open;
IDBFactory.prototype.open = function (name, ...rest) {
  return name.startsWith("IDBMap/") ? answer(emptyDatabase) : open.call(this, name, ...rest);
};
