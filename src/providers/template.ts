import type { Turn } from '../domain/case';
import type { ChatRequest, Target } from '../domain/provider';
import { parse } from './http/send';
import { systemText, withoutSystem } from './turns';

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;
const STRING_OR_PLACEHOLDER = /"(?:[^"\\]|\\.)*"|\{\{\s*\w+\s*\}\}/g;
const SPEAKER = { system: 'Instructions', user: 'User', assistant: 'Assistant' };

const transcript = (turns: Turn[]): string =>
  turns.length === 1
    ? turns[0]!.content
    : turns.map(({ role, content }) => `${SPEAKER[role]}: ${content}`).join('\n\n');

export const placeholdersIn = (template: string): Set<string> =>
  new Set([...template.matchAll(PLACEHOLDER)].map(([, name]) => name!));

/** No turn is ever left out: `prompt` takes in whatever the template has no other place for. */
function valuesFor(
  used: Set<string>,
  { connection, settings }: Target,
  { messages }: ChatRequest,
): Record<string, unknown> {
  const turns = used.has('system') ? withoutSystem(messages) : messages;
  return {
    prompt: transcript(used.has('history') || used.has('messages') ? turns.slice(-1) : turns),
    messages: turns,
    history: turns.slice(0, -1),
    system: systemText(messages),
    model: connection.name,
    temperature: settings.temperature,
    maxTokens: settings.maxTokens,
    id: crypto.randomUUID(),
  };
}

/**
 * Fills a JSON template, or throws what is wrong with it. It is parsed before any text goes in, so no text can
 * change its shape. A placeholder that stands alone, with or without quotes, keeps its value's type.
 */
export function fill(template: string, target: Target, request: ChatRequest): unknown {
  const quoted = template.replace(STRING_OR_PLACEHOLDER, (found) =>
    found.startsWith('"') ? found : JSON.stringify(found),
  );
  if (parse(quoted) === undefined)
    throw new Error(
      'The request template is not valid JSON. Check its commas and brackets, and that its quotes are straight (").',
    );
  const used = placeholdersIn(template);
  const values = valuesFor(used, target, request);
  const unknown = [...used].find((name) => !Object.hasOwn(values, name));
  if (unknown) {
    const known = Object.keys(values).map((name) => `{{${name}}}`);
    throw new Error(`The request template has {{${unknown}}}, which is none of ${known.join(', ')}.`);
  }
  if (!used.has('prompt') && !used.has('messages'))
    throw new Error('The request template needs {{prompt}} or {{messages}}, where the case goes.');

  const asText = (value: unknown) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  return JSON.parse(quoted, (_, value: unknown) => {
    if (typeof value !== 'string') return value;
    const [first] = value.matchAll(PLACEHOLDER);
    return first?.[0] === value
      ? values[first[1]!]
      : value.replace(PLACEHOLDER, (_, name: string) => asText(values[name]));
  });
}

/** Follows a path such as `choices[0].text`. A negative index counts from the end. */
export function valueAt(root: unknown, path: string): unknown {
  const steps =
    path
      .trim()
      .replace(/^\$/, '')
      .match(/[^.[\]"']+/g) ?? [];
  return steps.reduce<unknown>((value, step) => {
    if (Array.isArray(value)) return /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
    return value && typeof value === 'object' && Object.hasOwn(value, step)
      ? Reflect.get(value, step)
      : undefined;
  }, root);
}

/** The paths to a reply's strings, with their lengths. */
export function textPaths(value: unknown, path = '', depth = 8): [path: string, length: number][] {
  if (typeof value === 'string') return [[path, value.length]];
  if (!value || typeof value !== 'object' || depth === 0) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    textPaths(inner, Array.isArray(value) ? `${path}[${key}]` : `${path}${path && '.'}${key}`, depth - 1),
  );
}
