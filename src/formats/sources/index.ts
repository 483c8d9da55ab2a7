import { Invalid } from '../values';
import { openJson } from './json';
import { LIMITS, refusePast, type Opened } from './source';

/** Decodes a file by its content. A workbook gives one source for each sheet. */
export async function openFile(file: File): Promise<Opened[]> {
  refusePast(LIMITS.streamed, file.size, 'This file is');
  const head = await file.slice(0, 65536).text();
  if (!/\S/.test(head)) throw new Invalid('This file is empty.');
  return [await openJson(file, 'utf-8')];
}
