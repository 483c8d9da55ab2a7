import type { Entry } from '../../domain/format';
import { type Opened, SAMPLE_SIZE } from '../sources/source';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const textOf = (xml: string, tag: string): string | undefined =>
  new RegExp(`<${tag}(?: [^>]*)?>([^<]*)</${tag}>`)
    .exec(xml)?.[1]!
    .replace(/&(?:(\w+)|#(\d{1,5}));/g, (whole, name: string, code?: string) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[name] ?? whole),
    )
    .trim();

/** LiveQA's own file, which is XML, as the records that its Hugging Face copy has. A worker has no XML parser. */
export function openLiveQa(name: string, xml: string): Opened {
  const entries = xml
    .split('<NLM-QUESTION')
    .slice(1)
    .map((question, index): Entry => ({
      at: index + 1,
      value: {
        questionid: /^[^>]*?\b(?:qid|questionid)="([^"]*)"/.exec(question)?.[1],
        subject: textOf(question, 'SUBJECT'),
        message: textOf(question, 'MESSAGE'),
        answer: textOf(question, 'ANSWER'),
      },
    }));
  return {
    name,
    unit: 'item',
    problems: [],
    sample: entries.slice(0, SAMPLE_SIZE),
    async *entries() {
      yield* entries;
    },
  };
}
