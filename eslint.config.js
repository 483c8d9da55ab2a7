import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const PLUGINS = ['formats', 'scorers', 'providers', 'storage'];

/** Imports run one way: each folder of src/ lists the folders that it may use. */
const MAY_IMPORT = {
  domain: [],
  stats: ['domain'],
  ...Object.fromEntries(PLUGINS.map((layer) => [layer, ['stats', 'domain']])),
  findings: ['stats', 'domain'],
  presentation: ['domain'],
  reports: ['presentation', ...PLUGINS, 'stats', 'domain'],
  engine: ['reports', 'findings', 'presentation', ...PLUGINS, 'stats', 'domain'],
  bridge: ['domain'],
  ui: ['bridge', 'presentation', 'domain'],
  cli: ['domain'],
};
const ACROSS_THREADS = ['bridge', 'ui', 'cli'];

function layerRule([layer, allowed]) {
  const barred = Object.keys(MAY_IMPORT).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`,
      message: `${layer} may import only: ${allowed.join(', ') || 'itself'}.`,
      allowTypeImports: ACROSS_THREADS.includes(layer),
    },
    ...(layer === 'storage' ? [] : [{ regex: '^dexie$', message: 'Only storage uses Dexie.' }]),
  ];
  return {
    files: [`src/${layer}/**`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

const named = (...names) => `/^(${names.join('|')})$/`;

/** Ways for data to leave that the browser's policy would not stop, each with the only files that may use it. */
const WAYS_OUT = [
  {
    selector: "Identifier[name='callWorker']",
    message: 'Only the gate calls a model’s worker.',
    files: ['src/engine/privacy/gate.ts', 'src/engine/privacy/workers.ts'],
  },
  {
    selector: [
      "CallExpression > ObjectExpression > Property[key.name='download']",
      "AssignmentExpression[left.property.name='download']",
      "SvelteAttribute[key.name='download']",
      "SvelteShorthandAttribute[key.name='download']",
      "Identifier[name='showSaveFilePicker']",
    ].join(),
    message: 'Only saveFile starts a download, so that the ledger has it.',
    files: ['src/ui/privacy/save-file.ts'],
  },
  {
    selector: [
      `MemberExpression[object.name=${named('window', 'self', 'globalThis')}][property.name='open']`,
      "MemberExpression[object.name='navigator'][property.name='share']",
      `Identifier[name=${named('RTCPeerConnection', 'console')}]`,
    ].join(),
    message: 'Nothing may use a way out that the browser’s policy would not stop.',
    files: [],
  },
];

const barring = (ways) => ({
  'no-restricted-syntax': ['error', ...ways.map(({ selector, message }) => ({ selector, message }))],
});

export default defineConfig(
  { ignores: ['dist', 'dist-cli', 'test-results', '.cache'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['src/**/*.ts', 'workers/*.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  Object.entries(MAY_IMPORT).map(layerRule),
  { files: ['{src,workers}/**/*.{ts,svelte}'], ignores: ['src/cli/**'], rules: barring(WAYS_OUT) },
  WAYS_OUT.filter(({ files }) => files.length > 0).map((way) => ({
    files: way.files,
    rules: barring(WAYS_OUT.filter((other) => other !== way)),
  })),
  {
    files: ['src/{domain,stats,scorers,formats,findings,presentation}/**'],
    rules: { 'no-restricted-globals': ['error', 'fetch', 'document', 'window', 'indexedDB'] },
  },
);
