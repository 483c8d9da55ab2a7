import { ENCODINGS } from '../../domain/mapping';
import { Invalid } from '../values';
import { encodingOf } from './encoding';
import { openJson } from './json';
import { LIMITS, refusePast, type Opened } from './source';

const CANNOT_READ = 'Locum reads xlsx, CSV, TSV, JSON, JSON Lines and Parquet.';

async function openText(file: File, encoding: string): Promise<Opened> {
  const head = new TextDecoder(encoding).decode(await file.slice(0, 65536).arrayBuffer());
  if (!/\S/.test(head) && file.size <= 65536) throw new Invalid('This file is empty.');
  if (head.includes('\0') || head.startsWith('%PDF'))
    throw new Invalid(`This is not a file of cases: it holds bytes that are not text. ${CANNOT_READ}`);
  if (/<NLM-QUESTION\b/.test(head))
    return (await import('../exams/liveqa-xml')).openLiveQa(
      file.name,
      new TextDecoder(encoding).decode(await file.arrayBuffer()),
    );
  if (/^\s*<(!doctype|html|\?xml)/i.test(head))
    throw new Invalid(`This is a web page or XML. ${CANNOT_READ}`);
  if (/^\s*(\{|\[\s*[{["\]])/.test(head) || /^.*\n\s*\{"/.test(head.trimStart()))
    return openJson(file, encoding);
  refusePast(LIMITS.whole, file.size, 'This file is');
  const { openDelimited } = await import('./delimited');
  return openDelimited(file.name, new TextDecoder(encoding).decode(await file.arrayBuffer()));
}

/** Decodes a file by its content. A workbook gives one source for each sheet. */
export async function openFile(file: File, chosenEncoding?: string): Promise<Opened[]> {
  refusePast(LIMITS.streamed, file.size, 'This file is');
  const magic = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  if (magic === '\xd0\xcf\x11\xe0')
    throw new Invalid(
      'This is an old Office file, or one with a password. Save it as .xlsx, with no password.',
    );
  if (magic.startsWith('\x1f\x8b')) throw new Invalid('This file is compressed with gzip. Unpack it first.');
  if (magic === 'PK\x03\x04' || magic === 'PAR1') refusePast(LIMITS.whole, file.size, 'This file is');
  if (magic === 'PK\x03\x04') return (await import('./workbook')).openWorkbook(file);
  if (magic === 'PAR1') return [await (await import('./parquet')).openParquet(file)];
  const encoding = chosenEncoding ?? (await encodingOf(file));
  const source = await openText(file, encoding);
  return [!chosenEncoding && encoding.startsWith('utf-') ? source : { ...source, encoding }];
}

export const encodingNote = (encoding: string): string =>
  `This file is not Unicode, and was read as ${ENCODINGS[encoding]}. Check its accented letters and symbols.`;
