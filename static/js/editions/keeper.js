// Keeps the application's database in the browser's storage, which all tabs of the site share.

const SHELF = "database";

/**
 * Give a function that runs a request on the stored database, and stores what it changed. `database` can
 * `read` and `write` its content, and has a `stamp` that changes with that. Without a name nothing is kept.
 */
export async function keeper(name, database) {
  if (!name) return (work) => work();
  const storage = await openStorage(name).catch(() => null);
  let revision; // of the stored database that this tab has

  function changing(work, store) {
    const before = database.stamp();
    const reply = work();
    if (database.stamp() !== before) store(reply);
    return reply;
  }

  const unsaved = (reply) => Object.assign(reply, { isUnsaved: true });
  if (!storage) return (work) => changing(work, unsaved);

  // A request runs inside a transaction, so tabs take turns, as a server's writers do.
  return (work) =>
    new Promise((resolve, reject) => {
      const transaction = storage.transaction(SHELF, "readwrite");
      const shelf = transaction.objectStore(SHELF);
      let reply;
      let written; // counts only once the transaction is through
      const get = (key, use) => {
        shelf.get(key).onsuccess = ({ target }) => {
          try {
            use(target.result);
          } catch (error) {
            reject(error);
          }
        };
      };
      const store = () => {
        shelf.put(database.read(), "content");
        shelf.put((written = Math.random()), "revision");
      };
      get("revision", (stored) => {
        if (stored === revision) return (reply = changing(work, store));
        get("content", (content) => {
          database.write(content);
          revision = stored;
          reply = changing(work, store);
        });
      });
      transaction.oncomplete = () => {
        revision = written ?? revision;
        resolve(reply);
      };
      transaction.onabort = () => (reply ? resolve(unsaved(reply)) : reject(transaction.error));
    });
}

function openStorage(name) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
