/** Wraps text in tags that it cannot close, leaving the text itself as it is so that it can be quoted. */
export function fenced(name: string, text: string): string {
  const lower = text.toLowerCase();
  const taken = new Set(lower.match(new RegExp(`(?<=<\\s?/?\\s?)${name}(-\\d+)?`, 'g')));
  let tag = name;
  for (let n = 1; taken.has(tag); n++) tag = `${name}-${n}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

/** The balanced `{...}` spans of a text that lie in no other. A span that never closes hides all that follows. */
function outerSpans(text: string): string[] {
  const spans: string[] = [];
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
    else if (char === '}' && depth > 0 && --depth === 0) spans.push(text.slice(start, at + 1));
  }
  return spans;
}

function parsed(span: string): Record<string, unknown>[] {
  try {
    // Models often leave raw line breaks inside strings.
    return [JSON.parse(span.replace(/[\n\r\t]/g, ' '))];
  } catch {
    return [];
  }
}

const squeezed = (text: string): string => text.replace(/[\s\\]/g, '').toLowerCase();

/** The JSON objects in a grader's reply, in order, less those that it only copied from what it was shown. */
export function ownObjects(reply: string, shown: string): Record<string, unknown>[] {
  const copyable = shown.includes('{') ? squeezed(shown) : '';
  return outerSpans(reply)
    .filter((span) => !copyable || !copyable.includes(squeezed(span)))
    .flatMap(parsed);
}
