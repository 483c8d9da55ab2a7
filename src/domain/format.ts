import type { Case } from './case';
import type { Attempt } from './run';

/** One record of a file: a line of JSON, an item of a list, or a row keyed by its headers. */
export interface Entry {
  /** The 1-based line, row or item, as the user would find it. */
  at: number;
  value: Record<string, unknown>;
}

/** A file or sheet, decoded but not yet understood. */
export interface Source {
  name: string;
  sheet?: string;
  unit: 'line' | 'row' | 'item';
  /** The first few entries, to recognise a layout by. */
  sample: Entry[];
  entries(): AsyncIterable<Entry>;
  /** The whole value, if the file is one JSON document. */
  document?: unknown;
  /** Every cell as text, title and header rows included, if the file is a table. */
  grid?: string[][];
}

export interface Problem {
  /** An error stops the import; a warning is shown with it. */
  level: 'error' | 'warning';
  at?: number;
  message: string;
}

/** Something that only the user can settle. The file is read again with the reply. */
export interface Question {
  id: string;
  text: string;
  options: { value: string; label: string }[];
}

/** Answers, and perhaps verdicts, that came with the cases. */
export interface ImportedRun {
  label: string;
  grader?: string;
  attempts: Attempt[];
}

export interface Imported {
  cases: Case[];
  problems: Problem[];
  runs?: ImportedRun[];
  /** An unanswered question stops the import. */
  questions?: Question[];
}

export interface ReadContext {
  /** The user's replies, by question id. */
  replies: Record<string, string>;
  /** The other files that were given along with this one. */
  companions: Source[];
}

/** One file layout. It is recognised by content, never by file name. */
export interface Format {
  id: string;
  name: string;
  recognises(source: Source): boolean;
  read(source: Source, context: ReadContext): Promise<Imported>;
}
