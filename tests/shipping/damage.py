"""What a failing disk might do to the campaign that a browser keeps. `how` is `lost` or `garbled`."""

DAMAGE_THE_JOURNAL = """async (how) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
  const transaction = database.transaction(["folder", "blocks"], "readwrite");
  const entries = await done(transaction.objectStore("folder").get("entries"));
  const { id } = entries.find(({ path }) => path === "journal.sqlite");
  const blocks = transaction.objectStore("blocks");
  if (how === "lost") blocks.delete([id, 0]);
  else blocks.put({ id, index: 0, content: new Uint8Array(8192).fill(7) }, [id, 0]);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""
