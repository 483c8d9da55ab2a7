import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';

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
      `connect-src 'self'${server ? ' ws:' : ''}`,
      "base-uri 'none'",
      "form-action 'none'",
    ].join('; ');
    return [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content } }];
  },
});

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [svelte(), pagePolicy()],
  define: { 'import.meta.env.BUILD': JSON.stringify(new Date().toISOString()) },
  worker: { format: 'es' },
  optimizeDeps: { entries: ['index.html', 'workers/*.ts'] },
  build: { target: 'es2023', reportCompressedSize: false, chunkSizeWarningLimit: 8000 },
});
