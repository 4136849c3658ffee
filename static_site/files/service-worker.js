// Keeps one build whole for use offline. The build writes BUILD and FILES above this line.
// Games are in localStorage, which nothing here touches.

// Other sites on this host share its caches.
const FAMILY = `sapper ${registration.scope} `;
const CACHE = FAMILY + BUILD;

async function keep(cache, file) {
  // An archive is named by its content, so an earlier build's copy is as good.
  const isArchive = file.endsWith(".bin");
  const held = isArchive && (await caches.match(file));
  const response = held || (await fetch(file, { cache: isArchive ? "force-cache" : "no-cache" }));
  if (!response.ok) throw new Error(`${file} gave the status ${response.status}`);
  await cache.put(file, response);
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file) => keep(cache, file)));
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(url, options)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("message", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(respond(event.request));
});
