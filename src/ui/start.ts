import { mount } from 'svelte';
import { engine } from '../bridge/engine';
import App from './App.svelte';

// The command line drives this same engine, and has no use for the screens.
if (location.search !== '?headless') mount(App, { target: document.body });
await engine.privacy.claim();
Object.assign(window, { locum: { engine } });
