// Keeps one build whole for use offline. Games are in localStorage, which nothing here touches.
// Above this line the build writes BUILD, the SHA-256 of each of its FILES, and the page's MARK.

// Other sites on this host share its caches.
const FAMILY = `sapper ${registration.scope} `;
const CACHE = FAMILY + BUILD;

/** During an upload, a host has half a file, or the file of another build. */
async function isGenuine(file, response) {
  if (!response?.ok) return false;
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === FILES[file];
}

/** The nearest copy that is right: an earlier build's, the browser's own, or else the host's. */
async function genuine(file) {
  const sources = [
    () => caches.match(file),
    () => fetch(file, { cache: "force-cache" }),
    () => fetch(file, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (await isGenuine(file, response)) return response;
  }
  throw new Error(`${file} is not the file that was built`);
}

/** If any file is wrong, none is kept. The next visit tries again. */
async function keepAll() {
  const files = Object.keys(FILES);
  const responses = await Promise.all(files.map(genuine));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file, index) => cache.put(file, responses[index])));
}

/** The browser, or another site on this host, may have emptied the cache. */
async function refill() {
  const kept = await (await caches.open(CACHE)).keys();
  if (kept.length < Object.keys(FILES).length) await keepAll();
}

async function dropBuilds(spared) {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== spared);
  await Promise.all(names.map((name) => caches.delete(name)));
}

async function respond(request) {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(url, options)) ?? fetch(request);
}

/** The page could not use an archive, and asks for it again. The kept copy may be the cause. */
async function renew(file) {
  const response = await genuine(file);
  await (await caches.open(CACHE)).put(file, response.clone());
  return response;
}

/** Whether the host now has something else at this address. One that is away or failing may not. */
async function isTakenAway() {
  const response = await fetch("./", { cache: "no-cache", redirect: "manual" }).catch(() => null);
  if (!response || response.status >= 500 || response.status === 429) return false;
  return !(await response.text()).includes(MARK);
}

/** WebKit knows no tab whose page is still opening, where other browsers wait for it. */
async function tabOnceOpen(tabId) {
  for (let tries = 0; tries < 50; tries++) {
    const tab = await clients.get(tabId);
    if (tab) return tab;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** The host is asked while the kept page opens, so that a slow network delays no visit. */
async function leaveIfTakenAway(tabId) {
  if (!(await isTakenAway())) return;
  const tab = await tabOnceOpen(tabId);
  await registration.unregister();
  await dropBuilds();
  // With its fragment, the address would only scroll the page that is open.
  await tab?.navigate(tab.url.split("#")[0]);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("message", (event) => event.waitUntil(event.data === "refill" ? refill() : skipWaiting()));
addEventListener("activate", (event) => event.waitUntil(dropBuilds(CACHE).then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const file = request.url.slice(registration.scope.length);
  const isRetry = request.cache === "reload" && file.endsWith(".bin") && file in FILES;
  event.respondWith(isRetry ? renew(file) : respond(request));
  if (request.mode === "navigate") event.waitUntil(leaveIfTakenAway(event.resultingClientId));
});
