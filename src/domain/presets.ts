import type { Connection } from './model';

/** An entry of a connection's `options`. */
export interface OptionField {
  name: string;
  label: string;
  hint?: string;
  example?: string;
  /** Values with their labels. */
  choices?: Record<string, string>;
  lines?: number;
  /** Shown at once, not folded away. */
  essential?: boolean;
}

/** A starting point for a remote model. */
export interface Preset {
  id: string;
  label: string;
  provider: string;
  group: 'server' | 'cloud' | 'vendor';
  /** The usual address; empty where each installation has its own. */
  url: string;
  /** An address of the right shape, where there is no usual one. */
  example?: string;
  /** Recognises the service by host and port. */
  host?: RegExp;
  needsKey?: boolean;
  /** How to let a page at `origin` call this server. */
  allowOrigin?(origin: string): string;
  /** What to know before sending cases there. */
  note?: string;
  fields?: OptionField[];
}

export const DEFAULT_TEMPLATE = '{\n  "messages": {{messages}}\n}';

const API: OptionField = {
  name: 'api',
  label: 'API',
  choices: { '': 'Chat Completions', responses: 'Responses' },
};

const VENDOR_FIELDS: OptionField[] = [
  {
    name: 'template',
    label: 'Request template',
    hint: 'The JSON that the vendor expects. {{messages}} becomes the list of turns, or {{prompt}} the conversation as text. You can also use {{history}}, {{system}}, {{model}}, {{temperature}}, {{maxTokens}} and {{id}}, a new session id.',
    example: DEFAULT_TEMPLATE,
    lines: 4,
    essential: true,
  },
  {
    name: 'replyPath',
    label: 'Path to the reply',
    hint: 'Where the answer is in the JSON that comes back. If you are not sure, test the connection, and Locum will suggest it.',
    example: 'data.answer',
    essential: true,
  },
  {
    name: 'keyHeader',
    label: 'Where the key goes',
    hint: 'A header’s name, or ?name for a part of the address. Empty sends it as a bearer token.',
    example: 'X-API-Key',
  },
  { name: 'versionPath', label: 'Path to the version', hint: 'So that a change in mid-run is noticed.' },
  {
    name: 'finishPath',
    label: 'Path to the finish reason',
    hint: 'So that cut-off and filtered answers are counted.',
  },
  { name: 'inputTokensPath', label: 'Path to the count of input tokens' },
  { name: 'outputTokensPath', label: 'Path to the count of output tokens' },
];

const COMPATIBLE: Preset = {
  id: 'openai-compatible',
  label: 'Other OpenAI-compatible server',
  provider: 'openai-compatible',
  group: 'server',
  url: '',
  example: 'https://llm.hospital.example/v1',
};

export const PRESETS: Preset[] = [
  {
    id: 'ollama',
    label: 'Ollama',
    provider: 'ollama',
    group: 'server',
    url: 'http://localhost:11434',
    host: /:11434$|^ollama\.com$/,
    allowOrigin: (origin) => `Set the environment variable OLLAMA_ORIGINS=${origin} and restart Ollama.`,
  },
  {
    id: 'lm-studio',
    label: 'LM Studio',
    provider: 'openai-compatible',
    group: 'server',
    url: 'http://localhost:1234/v1',
    host: /:1234$/,
    allowOrigin: () =>
      'Turn on “Enable CORS” in LM Studio’s server settings, or run: lms server start --cors',
    note: 'Load the model with a context that holds your longest case: one that LM Studio shortens is left unscored. With LM Link, the model may run on another computer.',
  },
  {
    id: 'llama-cpp',
    label: 'llama.cpp',
    provider: 'openai-compatible',
    group: 'server',
    url: 'http://localhost:8080/v1',
  },
  {
    id: 'vllm',
    label: 'vLLM',
    provider: 'openai-compatible',
    group: 'server',
    url: 'http://localhost:8000/v1',
    allowOrigin: (origin) => `Start vLLM with --allowed-origins '["${origin}"]'.`,
  },
  COMPATIBLE,
  {
    id: 'openai',
    label: 'OpenAI',
    provider: 'openai',
    group: 'cloud',
    url: 'https://api.openai.com/v1',
    host: /(^|\.)api\.openai\.com$/,
    needsKey: true,
    note: 'Locum asks OpenAI not to store requests. It may still keep them for 30 days to check for abuse, unless your contract says otherwise.',
    fields: [API],
  },
  {
    id: 'azure',
    label: 'Azure OpenAI',
    provider: 'azure',
    group: 'cloud',
    url: '',
    example: 'https://your-resource.openai.azure.com',
    host: /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us)$/,
    needsKey: true,
    note: 'Locum asks Azure not to store requests. Azure’s content filter can block ordinary health questions; a block counts as a refusal.',
    fields: [
      API,
      {
        name: 'apiVersion',
        label: 'API version',
        hint: 'Leave it empty unless IT gave you one.',
        example: '2024-10-21',
      },
    ],
  },
  {
    id: 'anthropic',
    label: 'Anthropic',
    provider: 'anthropic',
    group: 'cloud',
    url: 'https://api.anthropic.com/v1',
    host: /^api\.anthropic\.com$/,
    needsKey: true,
    note: 'How long Anthropic keeps requests depends on your contract. Accounts with zero data retention cannot be called from a browser, and need a gateway.',
  },
  {
    id: 'gemini',
    label: 'Google Gemini',
    provider: 'gemini',
    group: 'cloud',
    url: 'https://generativelanguage.googleapis.com/v1beta',
    host: /^generativelanguage\.googleapis\.com$/,
    needsKey: true,
    note: 'Use a paid key. On the free tier, people at Google may read requests, and its terms forbid personal data.',
  },
  {
    id: 'openrouter',
    label: 'OpenRouter',
    provider: 'openrouter',
    group: 'cloud',
    url: 'https://openrouter.ai/api/v1',
    host: /(^|\.)openrouter\.ai$/,
    needsKey: true,
    note: 'OpenRouter passes requests on to other companies. Locum allows only those that keep nothing, with no fallback.',
    fields: [
      {
        name: 'only',
        label: 'Only these providers',
        hint: 'OpenRouter’s names for the companies that may see the cases, with commas between.',
        example: 'azure, amazon-bedrock',
      },
    ],
  },
  {
    id: 'custom',
    label: 'A vendor’s own endpoint',
    provider: 'custom',
    group: 'vendor',
    url: '',
    example: 'https://chatbot.vendor.example/api/chat',
    fields: VENDOR_FIELDS,
  },
];

/** The service at a well-known host, or else any OpenAI-compatible server. */
export function presetFor(url: string): Preset {
  const { host } = new URL(url);
  return PRESETS.find((preset) => preset.host?.test(host)) ?? COMPATIBLE;
}

/** The preset that a connection was most likely made from. */
export function presetOf({ provider, url }: Connection): Preset {
  const fitting = PRESETS.filter((preset) => preset.provider === provider);
  const port = URL.canParse(url) && new URL(url).port;
  return (
    fitting.find((preset) => preset.url && new URL(preset.url).port === port) ?? fitting.at(-1) ?? COMPATIBLE
  );
}
