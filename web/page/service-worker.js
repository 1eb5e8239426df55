// Keeps one whole release for playing offline. Each release's code has a folder of its own, and
// the page is stored with it, so old and new files never meet.

/** @type {{release: string, integrity: Record<string, string>}} */
const { release, integrity } = JSON.parse('@FILES@');
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share one host.
const prefix = `lowbeam ${worker.registration.scope} `;

// Fails as a whole if the host is halfway through an upload.
async function store() {
  const files = await Promise.all(Object.entries(integrity).map(async ([path, hash]) => {
    const response = await fetch(path, { cache: 'no-cache', integrity: hash });
    // Some hosts add to a page, so it has no hash; it need only name this release.
    const isOurs = hash !== '' || (await response.clone().text()).includes(release);
    if (!response.ok || !isOurs) throw new Error(`${path} is not from ${release}`);
    // Rebuilt, since a browser refuses to show a page that remembers being redirected.
    return { path, response: new Response(await response.blob(), response) };
  }));
  const cache = await caches.open(prefix + release);
  await Promise.all(files.map(({ path, response }) => cache.put(path, response)));
  await worker.skipWaiting();
}

// The release before stays too, for a tab that is still loading it.
async function forgetOldReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + release);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  url.search = url.hash = '';
  if (url.href === worker.registration.scope) url.pathname += 'index.html';
  const stored = await caches.match(url, { cacheName: prefix + release }) ??
    (url.pathname.includes('/release-') ? await caches.match(url) : undefined);
  return stored ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(store()));
worker.addEventListener('activate', (event) => event.waitUntil(forgetOldReleases()));
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(worker.registration.scope)) {
    event.respondWith(respond(event.request));
  }
});
