// Serves what table.js has stored, but only when the network fails: a visit never gets old rules.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const stored = async () => {
    const cache = await caches.open(`rulespec ${registration.scope}`);
    return (await cache.match(event.request, { ignoreSearch: true })) ?? Response.error();
  };
  event.respondWith(fetch(event.request).catch(stored));
});
