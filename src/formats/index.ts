import { BENCHMARKS } from '../domain/benchmarks';
import type { Format, Imported, Source } from '../domain/format';
import { healthBench } from './healthbench';
import { openFile } from './sources';
import { Invalid } from './values';

/** The first that recognises a file reads it. */
const FORMATS: Format[] = [healthBench];

export interface ReadOptions {
  replies?: Record<string, string>;
}

export interface ReadFile extends Imported {
  name: string;
  /** What a problem's `at` counts. */
  unit: Source['unit'];
  sheet?: string;
  /** The name of the layout. */
  format?: string;
  /** The id of the public benchmark whose own file this is, byte for byte. */
  benchmark?: string;
}

async function benchmarkIn(file: File): Promise<string | undefined> {
  const known = BENCHMARKS.find((benchmark) => benchmark.file?.bytes === file.size);
  if (!known) return undefined;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex === known.file?.sha256 ? known.id : undefined;
}

/** One result for each file. With any error or question, it holds no cases: nothing is half-imported. */
export async function readFiles(files: File[], { replies = {} }: ReadOptions = {}): Promise<ReadFile[]> {
  const results: ReadFile[] = [];
  for (const file of files) {
    try {
      const source = (await openFile(file))[0]!;
      const format = FORMATS.find((format) => format.recognises(source));
      if (!format) throw new Invalid('Locum found no cases in this file.');
      const read = await format.read(source, { replies, companions: [] });
      const problems = [...source.problems, ...read.problems];
      const stopped = problems.some(({ level }) => level === 'error');
      const about = {
        name: file.name,
        unit: source.unit,
        format: format.name,
        benchmark: await benchmarkIn(file),
      };
      results.push({ ...about, ...(stopped ? { cases: [] } : read), problems });
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      results.push({
        name: file.name,
        unit: 'line',
        cases: [],
        problems: [{ level: 'error', message: error.message }],
      });
    }
  }
  return results;
}
