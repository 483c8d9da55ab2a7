import { precacheAndRoute } from 'workbox-precaching';

declare const self: ServiceWorkerGlobalScope;

interface RoutingEvent extends ExtendableEvent {
  addRoutes?(routes: object[]): Promise<void>;
}

// It keeps the app's own files, in a cache of its own. It never calls skipWaiting: an update starts only once every
// tab has closed, so no run loses the files that it began with.
precacheAndRoute(self.__WB_MANIFEST);

self.addEventListener('install', (event: RoutingEvent) => {
  // Where the browser can, calls to models go straight to the network, and never pass through this worker.
  const routes = [
    { condition: { urlPattern: `${self.registration.scope}*`, requestMethod: 'GET' }, source: 'fetch-event' },
    { condition: { urlPattern: '*://*:*/*' }, source: 'network' },
  ];
  event.waitUntil(Promise.resolve(event.addRoutes?.(routes)));
});

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
