import type { Source } from '../../domain/format';
import type { Column, Mapping, Role } from '../../domain/mapping';
import { isUnnamed } from '../sources/table';
import { isBlank, isRecord, parsedJson } from '../values';
import { headerOf, isAnswerHeader, numberOf, PLAIN_RANKS, wordsOf, type Header } from './headers';
import { holdsLevels, knownUrgency } from './urgency';

export type Cells = Map<string, unknown>;

const DEEPEST = 8;
const PER_CRITERION: Role[] = [
  'criterion',
  'points',
  'direction',
  'axis',
  'critical',
  'triage',
  'guideline',
  'criterionTags',
];
export const isPerCriterion = (role: Role): boolean => PER_CRITERION.includes(role);

export const MUST_NOT = /^(must|should|shall) ?n[o'’]t( do)?$/i;
export const SHOULD = /^(must|should|shall)( do)?$/i;

const isMessage = (value: unknown) =>
  isRecord(value) && ['role', 'from', 'speaker'].some((key) => key in value);

/** An entry's values by path. A list of records gives one list for each of their fields, as `rubric[].points`. */
export function cellsOf(
  fields: Record<string, unknown>,
  prefix = '',
  depth = 0,
  cells: Cells = new Map(),
): Cells {
  for (const [key, raw] of Object.entries(fields)) {
    // A table has room for a whole rubric only as JSON in one cell.
    const packed = typeof raw === 'string' && /rubric|criteria/i.test(key) && /^\[\s*\{/.test(raw);
    const value = packed ? (parsedJson(raw) ?? raw) : raw;
    const path = prefix + key;
    if (depth < DEEPEST && isRecord(value)) cellsOf(value, `${path}.`, depth + 1, cells);
    else if (Array.isArray(value) && value.length > 0 && value.every(isRecord) && !value.some(isMessage))
      for (const field of new Set(value.flatMap(Object.keys)))
        cells.set(
          `${path}[].${field}`,
          value.map((item) => item[field]),
        );
    else cells.set(path, value);
  }
  return cells;
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.slice(0, 3).map(shown).join(' · ');
  if (isRecord(value)) return typeof value.content === 'string' ? value.content : JSON.stringify(value);
  return String(value ?? '');
}

export function columnsOf({ sample }: Source): Column[] {
  const rows = sample.map(({ value }) => cellsOf(value));
  return [...new Set(rows.flatMap((row) => [...row.keys()]))].slice(0, 2000).map((name) => ({
    name,
    examples: rows.flatMap((row) => (isBlank(row.get(name)) ? [] : shown(row.get(name)).slice(0, 200))),
  }));
}

/** The last part of a nested field's path; a sheet's header as it is. */
export const leafOf = (name: string): string => name.replace(/^([\w-]+(\[\])?\.)+(?=[a-z_]\w+$)/i, '');

/** The values settle a header that speaks of triage. Alone they do not: “ED” and “GP” may be where a case is set. */
function headerByValues(leaf: string, examples: string[]): Header | undefined {
  const header = headerOf(leaf);
  const isUrgency = header
    ? header.role === 'triage' && holdsLevels(examples)
    : /triage|urgency|acuity|disposition/.test(wordsOf(leaf)) && examples.some(knownUrgency);
  return isUrgency ? { role: 'urgency', rank: header ? PLAIN_RANKS : PLAIN_RANKS + 1 } : header;
}

function meaningOf({ name, examples }: Column): Header | undefined {
  const leaf = leafOf(name);
  const header = name.includes('[].') ? headerOf(leaf) : headerByValues(leaf, examples);
  const deeper = (name.length - leaf.length) * 2 * PLAIN_RANKS;
  if (!name.includes('[].')) return header && { ...header, rank: header.rank + deeper };
  const role = /^(text|description)$/i.test(leaf)
    ? 'criterion'
    : header?.role === 'tags'
      ? 'criterionTags'
      : header?.role;
  return role && isPerCriterion(role) ? { role, rank: (header?.rank ?? PLAIN_RANKS) + deeper } : undefined;
}

function unknownRole({ name, examples }: Column): Role {
  const directions = examples.every((value) => MUST_NOT.test(value) || SHOULD.test(value));
  if (examples.length > 0 && directions) return 'direction';
  const nested = leafOf(name) !== name;
  return nested || isUnnamed(name) || isAnswerHeader(name) || name === 'canary' ? 'ignore' : 'tag';
}

const lengthOf = ({ examples }: Column) => examples.join('').length / (examples.length || 1);
const isNumeric = ({ examples }: Column) =>
  examples.length > 0 && examples.every((value) => /^([-+−]?\d{1,3}([.,]\d+)?( · |$))+$/.test(value));

/** Fills in, from the values, the roles that no header names. */
function guessRest(columns: Column[], mapping: Mapping) {
  const free = () =>
    columns.filter(({ name }) => ['tag', 'ignore'].includes(mapping[name]!) && !isAnswerHeader(name));
  const give = (role: Role, column: Column | undefined) => {
    if (column && !Object.values(mapping).includes(role)) mapping[column.name] = role;
  };
  const prose = () =>
    free().filter((column) => lengthOf(column) >= 15 && !isNumeric(column) && /\s/.test(column.examples[0]!));
  const listed = ({ name }: Column) => name.includes('[].');
  if (free()[0] === columns[0] && columns[0] && lengthOf(columns[0]) < 15) give('id', columns[0]);
  give(
    'conversation',
    prose().find((column) => !listed(column)),
  );
  const points = free().filter(isNumeric);
  if (points.length > 0 || Object.values(mapping).includes('points'))
    give('criterion', prose().find(listed) ?? prose()[0]);
  if (Object.values(mapping).includes('criterion')) give('points', points.find(listed) ?? points.at(-1));
}

/** `doubt` says why the headers alone do not settle it, and the mapping is then a guess. */
export function guessMapping(columns: Column[]): { mapping: Mapping; doubt?: string } {
  const mapping: Mapping = Object.fromEntries(columns.map((column) => [column.name, unknownRole(column)]));
  const known = columns
    .flatMap((column) => (meaningOf(column) ? [{ name: column.name, ...meaningOf(column)! }] : []))
    .sort((a, b) => a.rank - b.rank);
  const taken = new Set<string>();
  for (const { name, role } of known) {
    const slot = `${role} ${isPerCriterion(role) ? (numberOf(leafOf(name)) ?? 1) : 1}`;
    if (!taken.has(slot)) mapping[name] = role;
    taken.add(slot);
  }
  const lacking = (['conversation', 'criterion', 'points'] as const).filter(
    (role) => !Object.values(mapping).includes(role),
  );
  const rivals = known.filter(({ role, rank }) => role === 'conversation' && rank < PLAIN_RANKS);
  if (lacking.length === 0 && rivals.length < 2) return { mapping };
  guessRest(columns, mapping);
  return {
    mapping,
    doubt:
      lacking.length > 0
        ? `no column is named ${lacking.map((role) => `“${role}”`).join(' or ')}`
        : `“${rivals[0]!.name}” and “${rivals[1]!.name}” could each be the conversation`,
  };
}
