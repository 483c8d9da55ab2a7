import type { Criterion } from '../../domain/case';
import type { Entry, Problem } from '../../domain/format';
import type { Mapping, Role } from '../../domain/mapping';
import { noting } from '../collect';
import { isBlank, optionalText } from '../values';
import { criterionFrom, isUnused, type CriterionCells } from './cells';
import { cellsOf, isPerCriterion, leafOf, type Cells } from './columns';
import { numberOf } from './headers';

/** One row or record, with its values sorted by role. */
export interface Row {
  at: number;
  id?: string;
  /** Equal for rows that name the same case. */
  key?: string;
  conversation?: unknown;
  /** The values that describe the case, and those of the further columns, by column name. */
  others: [column: string, value: unknown][];
  criteria: Criterion[];
  /** It holds a whole rubric, so no other row continues it. */
  whole: boolean;
  /** A fault in it has been listed. */
  faulty: boolean;
}

const TOTAL = /^((sub|grand )?totals?( points| score)?|sum|suma|razem|summe):?$/i;
const ABOUT_CASE: Role[] = ['system', 'theme', 'urgency', 'reference', 'tags', 'tag'];

type Slot = [number: number, columns: [Role, string][]];

/** The columns of each criterion. One with no number, such as a lone `axis`, serves them all. */
function slotsOf(mapping: Mapping): Slot[] {
  const columns = Object.entries(mapping).filter(([, role]) => isPerCriterion(role));
  const named = (wanted: Role) => columns.filter(([, role]) => role === wanted).map(([name]) => name);
  const numbered = (name: string) => {
    const alike = named(mapping[name]!);
    return numberOf(leafOf(name)) ?? (alike.length > 1 ? alike.indexOf(name) + 1 : undefined);
  };
  const numbers = columns.map(([name]) => numbered(name));
  const slots = [...new Set(numbers.filter((number) => number !== undefined))].sort((a, b) => a - b);
  return (slots.length > 0 ? slots : [1]).map((slot) => [
    slot,
    columns.filter((_, index) => (numbers[index] ?? slot) === slot).map(([name, role]) => [role, name]),
  ]);
}

/** Where the criterion column holds a list, each of its items is a criterion. */
function itemsOf(cells: Cells, [number, columns]: Slot): [number, CriterionCells][] {
  const values: CriterionCells = Object.fromEntries(columns.map(([role, name]) => [role, cells.get(name)]));
  if (!Array.isArray(values.criterion)) return [[number, values]];
  const length = Math.max(values.criterion.length, Array.isArray(values.points) ? values.points.length : 0);
  return Array.from({ length }, (_, index) => [
    index + 1,
    Object.fromEntries(
      Object.entries(values).map(([role, value]) => [role, Array.isArray(value) ? value[index] : value]),
    ),
  ]);
}

export function rowReader(mapping: Mapping, problems: Problem[]): (entry: Entry) => Row | undefined {
  const named = (...roles: Role[]) => Object.keys(mapping).filter((name) => roles.includes(mapping[name]!));
  const [ids, positions, texts, others] = [
    named('id'),
    named('position'),
    named('conversation'),
    named(...ABOUT_CASE),
  ];
  const slots = slotsOf(mapping);
  const criterionColumns = named('criterion');
  const weighted = named('points').length > 0;
  const onePerRow =
    criterionColumns.length === 1 && slots.length === 1 && !numberOf(leafOf(criterionColumns[0]!));

  return ({ at, value }) => {
    const cells = cellsOf(value);
    const given = (names: string[]) => names.map((name) => cells.get(name)).filter((cell) => !isBlank(cell));
    const before = problems.length;
    const id =
      noting(problems, at, () =>
        given(ids)
          .map((cell) => optionalText(cell, 'The id'))
          .join('-'),
      ) || undefined;
    const parts = given(texts);
    const labels = [...given(ids), ...parts, ...given(criterionColumns)];
    if (labels.length === 1 && TOTAL.test(String(labels[0]))) {
      problems.push({ level: 'warning', at, message: 'This row is a total, and was left out.' });
      return undefined;
    }
    const whole =
      !onePerRow || criterionColumns.some((name) => name.includes('[].') || Array.isArray(cells.get(name)));
    const criteria = slots
      .flatMap((slot) => itemsOf(cells, slot))
      .filter(([, item]) => !isUnused(item))
      .map(([number, item]) =>
        noting(problems, at, () =>
          criterionFrom(
            weighted ? item : { ...item, points: 1 },
            whole ? `criterion ${number}` : 'the criterion',
          ),
        ),
      )
      .filter((criterion) => criterion !== undefined);
    return {
      at,
      id,
      key: id && [id.toLowerCase(), ...given(positions)].join('\n'),
      conversation:
        parts.length > 1
          ? parts
              .map((part) => noting(problems, at, () => optionalText(part, 'A part of the conversation')))
              .join('\n\n')
          : parts[0],
      others: others.flatMap((name): Row['others'] =>
        isBlank(cells.get(name)) ? [] : [[name, cells.get(name)]],
      ),
      criteria,
      whole,
      faulty: problems.length > before,
    };
  };
}
