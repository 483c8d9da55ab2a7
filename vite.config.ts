import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { importsFirst } from './scripts/imports-first.ts';
import { licences } from './scripts/licences.ts';

const BUILD = new Date().toISOString();

/** The page may load the app's own files and nothing else. */
const pagePolicy = (): Plugin => ({
  name: 'page-policy',
  transformIndexHtml(_html, { server }) {
    const content = [
      "default-src 'none'",
      "script-src 'self'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      "frame-src 'self'",
      "manifest-src 'self'",
      `connect-src 'self'${server ? ' ws:' : ''}`,
      "base-uri 'none'",
      "form-action 'none'",
    ].join('; ');
    return [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content } }];
  },
});

/** Stores every file that the app needs but policy.json, which IT may change at any time. */
const offline = (): Plugin[] =>
  VitePWA({
    strategies: 'injectManifest',
    srcDir: 'workers',
    filename: 'service.ts',
    injectRegister: false,
    injectManifest: {
      rollupFormat: 'iife',
      globPatterns: ['**/*'],
      // The frame's text never changes, but the headers that its host adds may.
      additionalManifestEntries: [{ url: 'frame.html', revision: BUILD }],
      globIgnores: ['policy.json', 'licences.txt', 'frame.html', 'manifest.webmanifest', 'icon.svg'],
      maximumFileSizeToCacheInBytes: 50_000_000,
    },
    manifest: {
      name: 'Locum',
      short_name: 'Locum',
      theme_color: '#0b6470',
      icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
  });

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [svelte(), pagePolicy(), licences('licences.txt'), offline()],
  define: { 'import.meta.env.BUILD': JSON.stringify(BUILD) },
  worker: { format: 'es', plugins: () => [importsFirst(), licences()] },
  optimizeDeps: { entries: ['index.html', 'workers/*.ts'] },
  build: { target: 'es2023', reportCompressedSize: false, chunkSizeWarningLimit: 8000 },
});
