import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'dist-cli',
    target: 'node20',
    // The tests use the last two as well.
    rolldownOptions: {
      input: ['src/cli/locum.ts', 'src/cli/find-browser.ts', 'src/cli/serve.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
