import { problemLines, stops } from '../domain/problems';
import { readFiles } from '../formats';
import { addCaseSet } from './cases/add';
import { list } from './cases/store';

/** Imports the example study as any other file, unless it is there already, and returns its case set's id. */
export async function openExample(file: File): Promise<string> {
  const present = (await list()).find(({ benchmark }) => benchmark === 'example');
  if (present) return present.id;
  const read = (await readFiles([file]))[0]!;
  if (stops(read.problems)) throw new Error(problemLines(read).join('\n'));
  return (await addCaseSet({ name: 'Example study', private: false, benchmark: 'example' }, read)).id;
}
