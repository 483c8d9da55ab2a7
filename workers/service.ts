import { precacheAndRoute } from 'workbox-precaching';

declare const self: ServiceWorkerGlobalScope;

// It keeps the app's own files, in a cache of its own. It never calls skipWaiting: an update starts only once every
// tab has closed, so no run loses the files that it began with.
precacheAndRoute(self.__WB_MANIFEST);

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
