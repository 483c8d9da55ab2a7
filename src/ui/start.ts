import { mount } from 'svelte';
import { engine } from '../bridge/engine';
import App from './App.svelte';
import { offline } from './privacy/offline.svelte';

// The command line drives this same engine, and has no use for the screens or for a stored copy of the app.
const isHeadless = location.search === '?headless';

// Browsers write what a field holds to disk in the clear, to restore a tab or to suggest it again, unless told not to.
new MutationObserver(() => {
  for (const field of document.querySelectorAll(':is(input, textarea, select):not([autocomplete])')) {
    field.setAttribute('autocomplete', 'off');
  }
}).observe(document.body, { childList: true, subtree: true });

if (!isHeadless) mount(App, { target: document.body });
await engine.privacy.claim();
Object.assign(window, { locum: { engine } });
if (!isHeadless && import.meta.env.PROD) offline.prepare().catch(() => undefined);
