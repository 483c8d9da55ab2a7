import { jsonrepair } from 'jsonrepair';

/** Wraps text in tags that it cannot close, leaving the text itself as it is so that it can be quoted. */
export function fenced(name: string, text: string): string {
  const lower = text.toLowerCase();
  const taken = new Set(lower.match(new RegExp(`(?<=<\\s?/?\\s?)${name}(-\\d+)?`, 'g')));
  let tag = name;
  for (let n = 1; taken.has(tag); n++) tag = `${name}-${n}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

type Fields = Record<string, unknown>;

interface Span {
  text: string;
  /** Its end was guessed, since a stray quotation mark hid it. */
  isGuessed?: boolean;
}

/** The `{...}` spans of a text that lie in no other. */
function outerSpans(text: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  let start = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (quoted) {
      if (char === '\\') at++;
      else if (char === '"') quoted = false;
    } else if (char === '"') quoted = depth > 0;
    else if (char === '{' && depth++ === 0) start = at;
    else if (char === '}' && depth > 0 && --depth === 0) spans.push({ text: text.slice(start, at + 1) });
  }
  const end = text.lastIndexOf('}');
  return depth > 0 && end > start ? [...spans, { text: text.slice(start, end + 1), isGuessed: true }] : spans;
}

/** A grader that loops writes many objects. Each costs a pass over the reply, and none adds anything. */
const MOST_OBJECTS = 100;
/** Repair takes quadratic time, and no verdict is this long. */
const LONGEST_REPAIRED = 40_000;

/** Such an object shows the format, and decides nothing. */
const ELIDED = /[,{]\s*(?:\.{3}|…)\s*[,}]/;

/** jsonrepair ends a string at `"rest", then`. Here it ends only before the next key, or the object's end. */
const STRING_VALUE = /(?<="\w+"\s?:\s?")[^]*?(?="\s*(?:,\s*)?(?:"\w+"\s?:|\}))/g;
const withQuotesEscaped = (span: string): string =>
  span.replace(STRING_VALUE, (value) => value.replace(/(?<!\\)"/g, '\\"'));

function parsed(span: string): Fields | undefined {
  const repairs = [jsonrepair, (text: string) => jsonrepair(withQuotesEscaped(text))];
  for (const read of [String, ...(span.length > LONGEST_REPAIRED || ELIDED.test(span) ? [] : repairs)]) {
    try {
      return JSON.parse(read(span));
    } catch {
      continue;
    }
  }
}

const mentions = (key: string, text: string): number =>
  text.match(new RegExp(String.raw`\b${key}["'”’]?\s*:`, 'gi'))?.length ?? 0;

/** How often each key of a value holds a decision, which is anything but free text. */
function decisionsIn(value: unknown, counts = new Map<string, number>()): Map<string, number> {
  for (const [key, part] of Object.entries(value ?? {})) {
    if (typeof part === 'object') decisionsIn(part, counts);
    else if (/^\w+$/.test(key) && /^\s*(true|false|\d)/i.test(String(part)) && String(part).length < 8)
      counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

const squeezed = (text: string): string => text.replace(/[\s\\]/g, '').toLowerCase();

/** The JSON objects in a grader's reply, in order and repaired, less any that it may only have copied. */
export function ownObjects(reply: string, shown: string): Fields[] {
  const copyable = shown.includes('{') ? squeezed(shown) : '';
  const spans = outerSpans(reply);
  if (spans.length > MOST_OBJECTS) return [];
  const copies = new Set(spans.filter(({ text }) => copyable.includes(squeezed(text))));
  const copied = [...copies].map(({ text }) => text).join();
  return spans.flatMap((span) => {
    const fields = copies.has(span) ? undefined : parsed(span.text);
    // Text that the grader quoted without escaping it can pose as a field of its own object.
    const isInDoubt = ([key, count]: [string, number]): boolean =>
      mentions(key, shown) > 0 && (span.isGuessed || mentions(key, reply) - mentions(key, copied) > count);
    return fields && ![...decisionsIn(fields)].some(isInDoubt) ? [fields] : [];
  });
}
