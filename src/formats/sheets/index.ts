import type { Case, Turn } from '../../domain/case';
import type { Format, Problem, ReadContext, Source } from '../../domain/format';
import { type Mapping, type Role, ROLES } from '../../domain/mapping';
import { tagWord } from '../../domain/rubric-checks';
import { noting, type Collected } from '../collect';
import { conversationOf } from '../conversation';
import { idOf, scorable } from '../rubric';
import { Invalid, quoted, text } from '../values';
import { tagList } from './cells';
import { columnsOf, guessMapping, leafOf } from './columns';
import { groupRows } from './grouping';
import { rowReader, type Row } from './rows';
import { holdsLevels, Urgencies } from './urgency';

/** A further column describes criteria if, within some case, it changes from row to row. */
function criterionLevel(groups: Row[][], mapping: Mapping): Set<string> {
  const found = new Set<string>();
  for (const [first, ...rest] of groups) {
    const opening = new Map(first!.others);
    for (const [name, value] of rest.flatMap((row) => row.others))
      if (mapping[name] === 'tag' && String(value).toLowerCase() !== String(opening.get(name)).toLowerCase())
        found.add(name);
  }
  return found;
}

/** Makes the tags of a further column. Values that differ only in letter case take the first spelling. */
function tagger(): (column: string, value: unknown) => string[] {
  const spellings = new Map<string, string>();
  return (column, value) => {
    const group = leafOf(column)
      .toLowerCase()
      .replace(/[\s:]+/g, '_')
      .replace(/_$/, '');
    return (Array.isArray(value) ? value : [value]).flatMap((item) => {
      if (typeof item === 'object') return [];
      const tag = `${group}:${item}`;
      if (!spellings.has(tag.toLowerCase())) spellings.set(tag.toLowerCase(), tag);
      return spellings.get(tag.toLowerCase())!;
    });
  };
}

function caseBuilder(mapping: Mapping, groups: Row[][], urgencies: Urgencies) {
  const perCriterion = criterionLevel(groups, mapping);
  const hasRubric = Object.values(mapping).includes('criterion');
  const tagsOf = tagger();

  return (rows: Row[], position: number): Case => {
    const { at, id } = rows[0]!;
    const cells = (role: Role) =>
      rows.flatMap((row) => row.others).filter(([name]) => mapping[name] === role);
    const distinct = (role: Role, tidy = (typed: string) => typed) => [
      ...new Set(cells(role).map(([name, value]) => tidy(text(value, `“${name}”`)))),
    ];
    const only = (role: Role, what: string, tidy?: (typed: string) => string) => {
      const [value, rival] = distinct(role, tidy);
      if (rival) throw new Invalid(`This case has two ${what}: ${quoted(value)} and ${quoted(rival)}.`);
      return value;
    };
    const urgency = only('urgency', 'urgencies', (typed) => urgencies.read(typed, at));
    const system = only('system', 'system prompts');
    const reference = only('reference', 'physicians’ answers');
    const opening: Turn[] = system ? [{ role: 'system', content: system }] : [];
    const base = {
      id: idOf(id, position),
      conversation: [
        ...opening,
        ...conversationOf(rows.find((row) => row.conversation !== undefined)?.conversation),
      ],
      tags: [
        ...distinct('theme', tagWord).map((theme) => `theme:${theme}`),
        ...(urgency ? [`urgency:${urgency}`] : []),
        ...new Set([
          ...cells('tags').flatMap(([, value]) => tagList(value)),
          ...cells('tag').flatMap(([name, value]) => (perCriterion.has(name) ? [] : tagsOf(name, value))),
        ]),
      ],
    };
    if (!hasRubric) return { kind: 'open', ...base, ...(reference && { reference }) };
    const criteria = rows.flatMap((row) => {
      const own = row.others.flatMap(([name, value]) => (perCriterion.has(name) ? tagsOf(name, value) : []));
      return row.criteria.map((criterion) => ({ ...criterion, tags: [...criterion.tags, ...own] }));
    });
    if (!rows.some((row) => row.faulty)) scorable(criteria);
    return { kind: 'rubric', ...base, criteria, ...(reference && { physicianAnswer: reference }) };
  };
}

/** Reads any table or list of records, given what each column holds. */
export async function readMapped(
  source: Source,
  mapping: Mapping,
  { replies }: ReadContext,
): Promise<Collected> {
  const roles = Object.values(mapping);
  if (!roles.includes('conversation')) throw new Invalid('Choose the column that holds the conversation.');
  if (roles.includes('points') && !roles.includes('criterion'))
    throw new Invalid('Choose the column that holds the criterion.');
  for (const { name, examples } of columnsOf(source))
    if (mapping[name] === 'triage' && holdsLevels(examples))
      throw new Invalid(
        `“${name}” does not hold yes or no. If it says how urgent each case is, choose “${ROLES.urgency}” for it.`,
      );
  const problems: Problem[] = [];
  if (roles.includes('criterion') && !roles.includes('points'))
    problems.push({ level: 'warning', message: 'No column holds points, so each criterion is worth 1.' });
  const read = rowReader(mapping, problems);
  const rows: Row[] = [];
  for await (const entry of source.entries()) {
    const row = read(entry);
    if (row) rows.push(row);
  }
  const { groups, questions } = groupRows(rows, replies, problems);
  const urgencies = new Urgencies(replies);
  const build = caseBuilder(mapping, groups, urgencies);
  const result: Collected = { cases: [], places: [], problems };
  for (const group of groups) {
    const { at } = group[0]!;
    if (group.every((row) => row.conversation === undefined && row.criteria.length === 0 && !row.faulty))
      problems.push({
        level: 'warning',
        at,
        message: 'This has no conversation and no criterion, and was left out.',
      });
    else
      noting(problems, at, () => {
        result.cases.push(build(group, result.cases.length));
        result.places.push(at);
      });
  }
  return { ...result, questions: [...questions, ...urgencies.questions()] };
}

export const rubricSheet: Format = {
  id: 'rubric-sheet',
  name: 'Rubric sheet',
  recognises: (source) => !guessMapping(columnsOf(source)).doubt,
  async read(source, context) {
    const columns = columnsOf(source);
    const { mapping } = guessMapping(columns);
    const read = await readMapped(source, mapping, context);
    const unread = source.grid
      ? columns.filter(({ name, examples }) => mapping[name] === 'ignore' && examples[0])
      : [];
    for (const { name } of unread)
      read.problems.push({ level: 'warning', message: `The column “${name}” was not read.` });
    return read;
  },
};
