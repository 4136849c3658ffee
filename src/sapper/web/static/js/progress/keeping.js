// @ts-check
// What Practise and Progress keep. It is in IndexedDB, where thousands of games crowd out no saved game.

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{ id: string, record: { spec: string, mode: string, date: string | null } }} Game
 * @typedef {{ pattern: string, position: string, near: Cell, played?: Cell }} Question
 * @typedef {Question & { id: string, level: number, due: number | null }} Missed `due` is null once it is learnt.
 * @typedef {{ id: string, pattern: string, at: number, seconds: number, right: boolean }} Answer
 * @typedef {{ games: Game, missed: Missed, answers: Answer, studied: { id: string } }} Shelves
 */

/** Of the database, and of an exported file. */
export const VERSION = 1;

/** @type {Promise<IDBDatabase>} */
let database = null;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("sapper.progress", VERSION);
    request.onupgradeneeded = () => {
      for (const name of ["games", "missed", "answers", "studied"]) request.result.createObjectStore(name, { keyPath: "id" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {keyof Shelves} name
 * @param {IDBTransactionMode} mode
 * @param {(shelf: IDBObjectStore) => IDBRequest | void} use
 */
async function withShelf(name, mode, use) {
  try {
    const transaction = (await (database ??= open())).transaction(name, mode);
    const request = use(transaction.objectStore(name));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return request && request.result;
  } catch (cause) {
    throw new Error("Progress cannot be kept: the browser's storage is full, off, or from a later Sapper.", { cause });
  }
}

/**
 * @template {keyof Shelves} Name
 * @param {Name} name
 * @returns {Promise<Shelves[Name][]>}
 */
export const all = (name) => withShelf(name, "readonly", (shelf) => shelf.getAll());

/**
 * @template {keyof Shelves} Name
 * @param {Name} name
 * @param {Shelves[Name]} item It takes the place of any with its id.
 */
export const put = (name, item) => withShelf(name, "readwrite", (shelf) => shelf.put(item));

/**
 * Keeps the items whose ids are new, and resolves to their number.
 * @template {keyof Shelves} Name
 * @param {Name} name
 * @param {Shelves[Name][]} items
 */
export async function add(name, items) {
  let added = 0;
  await withShelf(name, "readwrite", (shelf) => {
    for (const item of items) {
      const request = shelf.add(item);
      request.onsuccess = () => added++;
      request.onerror = (event) => request.error.name === "ConstraintError" && event.preventDefault();
    }
  });
  return added;
}
