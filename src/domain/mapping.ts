/** What a column, or a nested field, can hold. */
export const ROLES = {
  id: 'Case id',
  conversation: 'Conversation or question',
  system: 'System prompt',
  criterion: 'Criterion',
  points: 'Points',
  direction: 'Should or must not',
  axis: 'Axis: the quality tested, such as accuracy',
  critical: 'Criterion is critical (yes/no)',
  triage: 'Criterion decides triage (yes/no)',
  guideline: 'Guideline',
  theme: 'Theme',
  urgency: 'How urgent the case is (999, routine…)',
  reference: 'Physician’s answer',
  tag: 'A tag, named after the column',
  tags: 'List of case tags',
  criterionTags: 'List of criterion tags',
  position: 'Case number, where an id is used twice',
  ignore: 'Leave out',
} as const;
export type Role = keyof typeof ROLES;

/** By column name. A nested field is named by its path, such as `rubric[].points`. */
export type Mapping = Record<string, Role>;

export interface Column {
  name: string;
  /** The first few values, as text. */
  examples: string[];
}

/** Files with the same columns share a remembered mapping. */
export const signatureOf = (columns: Column[]): string =>
  JSON.stringify(columns.map(({ name }) => name).sort());

/** The encodings that a text file may be read in. */
export const ENCODINGS: Record<string, string> = {
  'utf-8': 'Unicode (UTF-8)',
  'utf-16le': 'Unicode (UTF-16)',
  'utf-16be': 'Unicode (UTF-16, big-endian)',
  'windows-1252': 'Western European (Windows)',
  'windows-1250': 'Central European (Windows)',
  'windows-1251': 'Cyrillic (Windows)',
  'windows-1253': 'Greek (Windows)',
  'windows-1254': 'Turkish (Windows)',
  'windows-1255': 'Hebrew (Windows)',
  'windows-1256': 'Arabic (Windows)',
  'windows-1257': 'Baltic (Windows)',
  macintosh: 'Western European (Mac)',
  shift_jis: 'Japanese (Shift JIS)',
  gb18030: 'Chinese (GB 18030)',
  big5: 'Chinese (Big5)',
  'euc-kr': 'Korean (EUC-KR)',
};
