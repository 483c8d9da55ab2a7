import { gunzipSync } from 'fflate';
import { decompress } from 'fzstd';
import { parquetMetadataAsync, parquetReadObjects, type Compressors } from 'hyparquet';
import { messageOf } from '../../domain/errors';
import type { Entry } from '../../domain/format';
import { Invalid, isRecord } from '../values';
import { LIMITS, refusePast, SAMPLE_SIZE, take, type Opened } from './source';

/** Snappy is built in. The library's own add-on needs WebAssembly, which the engine may not run. */
const compressors: Compressors = { GZIP: (bytes) => gunzipSync(bytes), ZSTD: (bytes) => decompress(bytes) };

function asJson(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) return value.map(asJson);
  if (!isRecord(value) || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, asJson(field)]));
}

function unreadable(error: unknown): never {
  throw new Invalid(`This Parquet file cannot be read (${messageOf(error)}).`);
}

export async function openParquet(blob: File): Promise<Opened> {
  const file = {
    byteLength: blob.size,
    slice: (start: number, end?: number) => blob.slice(start, end).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file).catch(unreadable);
  const size = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  refusePast(LIMITS.whole, size, 'This file unpacks to');
  async function* entries(): AsyncGenerator<Entry> {
    let at = 0;
    for (const group of metadata.row_groups) {
      const range = { rowStart: at, rowEnd: at + Number(group.num_rows) };
      for (const row of await parquetReadObjects({ file, metadata, compressors, ...range }).catch(unreadable))
        yield { at: ++at, value: asJson(row) as Entry['value'] };
    }
  }
  return { name: blob.name, unit: 'row', problems: [], entries, sample: await take(entries(), SAMPLE_SIZE) };
}
