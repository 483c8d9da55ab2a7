import type { Entry, Problem } from '../../domain/format';
import { messageOf } from '../../domain/errors';
import { Invalid, isRecord, parsedJson } from '../values';
import { LIMITS, refusePast, SAMPLE_SIZE, take, type Opened } from './source';

interface Line {
  at: number;
  text: string;
}

const NO_RECORD = 'This is not a record with named fields, such as {"prompt": …}.';

async function* linesOf(file: File, encoding: string): AsyncGenerator<Line> {
  let at = 0;
  let pending = '';
  const reader = file.stream().pipeThrough(new TextDecoderStream(encoding)).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const pieces = chunk.value.split(/\n|\r(?=\{)/);
    refusePast(LIMITS.whole, pending.length + pieces[0]!.length, 'One line is over');
    pieces[0] = pending + pieces[0];
    pending = pieces.pop()!;
    for (const text of pieces) if (++at && /\S/.test(text)) yield { at, text };
  }
  if (/\S/.test(pending)) yield { at: at + 1, text: pending };
}

const syntaxCause = (error: unknown) =>
  `This is not valid JSON, and may be cut short (${messageOf(error).replace(/( in JSON)? at position.*/s, '')}).`;

async function openLines(file: File, encoding: string): Promise<Opened> {
  const problems: Problem[] = [];
  async function* entries(): AsyncGenerator<Entry> {
    problems.length = 0;
    for await (const { at, text } of linesOf(file, encoding)) {
      let value: unknown;
      try {
        value = JSON.parse(text.trim());
      } catch (error) {
        problems.push({ level: 'error', at, message: syntaxCause(error) });
        continue;
      }
      if (isRecord(value)) yield { at, value };
      else problems.push({ level: 'error', at, message: NO_RECORD });
    }
  }
  return { name: file.name, unit: 'line', problems, entries, sample: await take(entries(), SAMPLE_SIZE) };
}

const WRAPPERS = ['cases', 'data', 'rows', 'examples', 'items', 'records', 'questions'];

function openDocument(name: string, source: string): Opened {
  let document: unknown;
  try {
    document = JSON.parse(source);
  } catch (error) {
    const position = Number(/at position (\d+)/.exec(messageOf(error))?.[1] ?? NaN);
    const line = Number.isNaN(position) ? '' : `Line ${source.slice(0, position).split('\n').length}: `;
    throw new Invalid(line + syntaxCause(error));
  }
  const lists = isRecord(document) ? WRAPPERS.map((key) => document[key]) : [document];
  const items: unknown[] = lists.find(Array.isArray) ?? [document];
  const entries = items.flatMap((value, index) => (isRecord(value) ? [{ at: index + 1, value }] : []));
  const problems = items.flatMap((value, index): Problem[] =>
    isRecord(value) ? [] : [{ level: 'error', at: index + 1, message: NO_RECORD }],
  );
  const oneLine = items[0] === document && !source.trimEnd().includes('\n');
  return {
    name,
    unit: oneLine ? 'line' : 'item',
    document,
    problems,
    sample: entries.slice(0, SAMPLE_SIZE),
    async *entries() {
      yield* entries;
    },
  };
}

/** JSON Lines or one JSON document, whatever the file's name says. */
export async function openJson(file: File, encoding: string): Promise<Opened> {
  const whole = (await take(linesOf(file, encoding), 4)).map(({ text }) => text.trim());
  const isLine = (text: string) => text.startsWith('{') && isRecord(parsedJson(text));
  // The lines after the first can vouch for a file whose first line is broken.
  if (whole.length > 1 && (isLine(whole[0]!) || whole.slice(1).every(isLine)))
    return openLines(file, encoding);
  refusePast(LIMITS.whole, file.size, 'This file is');
  return openDocument(file.name, new TextDecoder(encoding).decode(await file.arrayBuffer()));
}
