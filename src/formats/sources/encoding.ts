import { ENCODINGS } from '../../domain/mapping';
import { Invalid } from '../values';

/** chardet names the ISO standard unless it sees a byte that only its Windows cousin has. */
const WINDOWS: Record<string, string> = {
  'iso-8859-1': 'windows-1252',
  'iso-8859-2': 'windows-1250',
  'iso-8859-7': 'windows-1253',
  'iso-8859-8': 'windows-1255',
  'iso-8859-9': 'windows-1254',
};

/** The first stretch of a file that is not UTF-8, if there is one. */
async function firstNonUtf8(file: File): Promise<Uint8Array | undefined> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const reader = file.stream().getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    try {
      decoder.decode(chunk.value, { stream: true });
    } catch {
      return chunk.value;
    }
  }
}

/** Valid UTF-8 is taken at its word: a detector can outvote it on short English text. */
export async function encodingOf(file: File): Promise<string> {
  const bytes = await firstNonUtf8(file);
  if (!bytes) return 'utf-8';
  const { analyse } = await import('chardet');
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 2000);
  const names = analyse(bytes.subarray(start, start + 65536)).map(({ name }) => name.toLowerCase());
  if (names[0] === 'utf-8') throw new Invalid('Some letters in this UTF-8 file are damaged. Save it again.');
  const known = names.map((name) => WINDOWS[name] ?? name).filter((name) => name in ENCODINGS);
  return known.find((name) => name !== 'utf-8') ?? 'windows-1252';
}
