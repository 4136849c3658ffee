// Has the service worker keep the site, and lets a newer build take the place of this one.

/** Call this once the engine has started, since the older build's files will be deleted. */
export async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const promote = () => registration.waiting?.postMessage("take over");
    const watch = () => registration.installing?.addEventListener("statechange", promote);
    registration.addEventListener("updatefound", watch);
    watch();
    promote();
    if (!registration.waiting) registration.active?.postMessage("refill");
    await registration.update();
  } catch {
    // The network is away, or the browser allows no service worker, as on a host without HTTPS.
  }
}
