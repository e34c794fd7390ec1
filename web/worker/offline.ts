/** The board's service worker: it keeps one build of the site, whole, and serves it with no network. */

declare const self: ServiceWorkerGlobalScope;
/** A digest of the site. `web/build` fills in all three of these. */
declare const BUILD: string;
/** The site's files, with spaces between them. */
declare const FILES: string;
declare const WASM_INTEGRITY: string;

const PREFIX = `${self.registration.scope} `;
const CACHE = PREFIX + BUILD;
/** One project after another is served from the same port of a developer's own machine. */
const IS_LOCAL = /^(127\.|\[::1\]$|(.*\.)?localhost$)/.test(self.location.hostname);

/** A host may answer any address with its front page, and call that a success. */
async function download(file: string): Promise<Response> {
  const response = await fetch(file, { cache: "no-cache", integrity: file === "banmen.wasm" ? WASM_INTEGRITY : "" });
  const isStrayPage = response.headers.get("content-type")?.includes("html") && /\.(js|css)$/.test(file);
  if (!response.ok || isStrayPage) throw new Error(`${file} could not be fetched`);
  return response;
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  // The page has put the engine there, unless this build is newer than the page's.
  const keep = async (file: string) => (await cache.match(file)) ?? cache.put(file, await download(file));
  await Promise.all(["./", ...FILES.split(" ")].map(keep));
}

async function dropBuilds(except?: string): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== except);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** Whether a server answers here, and has something other than the board. */
async function isReplaced(): Promise<boolean> {
  const response = await fetch(self.location.href, { cache: "no-store" }).catch(() => undefined);
  return response !== undefined && response.status < 500 && !(await response.text()).includes("banmen.wasm");
}

async function answer(request: Request): Promise<Response> {
  if (IS_LOCAL && request.mode === "navigate" && (await isReplaced())) {
    await Promise.all([self.registration.unregister(), dropBuilds()]);
  }
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  // A copy has no address of its own, so a Worker still finds its flags in the one that it asked for.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropBuilds(CACHE)));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
