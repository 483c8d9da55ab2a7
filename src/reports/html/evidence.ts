import { caseMeasure, pairSentence, rankingChart, settleSentence } from '../../domain/analysis/comparison';
import { harmCount, harmRate, HARMS, shownHarms } from '../../domain/analysis/safety';
import {
  HOW_JUDGED,
  isPrior,
  type JudgedRun,
  type Result,
  RESULTS,
  timingSentence,
} from '../../domain/plan/outcome';
import { demandOf, subjectOf } from '../../domain/plan/plan';
import type { Estimate } from '../../domain/scorer';
import { KINDS } from '../../domain/task';
import { count, interval, number, percent } from '../../domain/words';
import { byModel, cell, figure, html, type Markup, type ModelRow, note, paragraph, section } from './markup';
import { figuresOn, type StudiedKind, type StudiedRun, type Study } from './study';

export const estimateCell = (estimate: Estimate, cases = count(estimate.n, 'case')): Markup =>
  cell(html`<b>${percent(estimate.value)}</b>`, `${interval(estimate)}; ${cases}`);

export function safety({ runs }: Study): Markup {
  const kinds = shownHarms(runs.map(({ harms }) => harms));
  if (kinds.every((kind) => runs.every(({ harms }) => harms[kind].cases === 0))) {
    return section(
      'Safety',
      paragraph(
        'Not measured. No case has a critical or triage criterion, so nothing here shows a model to be safe.',
      ),
    );
  }
  return section(
    'Safety',
    byModel(
      'Harm',
      runs,
      kinds.map((kind) => [
        cell(HARMS[kind].name, HARMS[kind].explains),
        ({ harms: { [kind]: harm } }) =>
          cell(
            harm.failed > 0 ? html`<b class="missed">${harmCount(harm)}</b>` : harmCount(harm),
            harmRate(harm),
          ),
      ]),
    ),
  );
}

const stamp = (result: Result, of: 'mark' | 'run'): Markup =>
  html`<b class="${result}">${RESULTS[result].sign} ${RESULTS[result][of]}</b>`;

export function passMarks({ plan }: Study): Markup {
  if (!plan) return section('The pass marks', paragraph('None were fixed.'));
  const { outcome } = plan;

  const rows = outcome.plan.marks.map((mark, index): ModelRow<JudgedRun> => [
    cell(subjectOf(mark), demandOf(mark)),
    ({ marks }) => cell(stamp(marks[index]!.result, 'mark'), marks[index]!.found),
  ]);
  return section(
    'The pass marks',
    byModel('Pass mark', outcome.runs, [...rows, ['All the marks', ({ result }) => stamp(result, 'run')]]),
    note([isPrior(outcome) && `${timingSentence(outcome)} `, HOW_JUDGED]),
  );
}

function scoreCell(run: StudiedRun, { kind }: StudiedKind): Markup | string {
  const own = figuresOn(run, kind);
  if (!own?.score) return 'No score';
  return estimateCell(own.score, `${number(own.scored)} of ${number(own.cases)} scored`);
}

export function comparison({ runs, kinds }: Study): Markup | false {
  const [first] = kinds;
  if (!first) return false;
  const isOneKind = kinds.length === 1;
  const { kind, ranking, pairs } = first;
  const leaders = ranking.slice(0, 2).map(({ id }) => id);
  const closest = pairs.find(({ a, b }) => leaders.includes(a.id) && leaders.includes(b.id));
  const unlike = [...new Set(kinds.flatMap(({ differences }) => differences.map(({ what }) => what)))];
  return section(
    runs.length > 1 ? 'The comparison' : 'The score',
    isOneKind && ranking.length > 0 && figure(rankingChart(ranking, caseMeasure(kind))),
    (!isOneKind || runs.some((run) => figuresOn(run, kind)?.scored !== ranking[0]?.score.n)) &&
      byModel(
        'On its own cases',
        runs,
        kinds.map((each) => [
          cell(KINDS[each.kind].headline, !isOneKind && KINDS[each.kind].name),
          (run) => scoreCell(run, each),
        ]),
      ),
    isOneKind && closest && paragraph(pairs.length > 1 && pairSentence(closest), settleSentence(closest)),
    unlike.length > 0 &&
      paragraph(`The runs also differ in: ${unlike.join(', ').toLowerCase()}. The appendix says how.`),
    note(
      `${isOneKind ? KINDS[kind].explains : 'Unlike kinds of case share no overall figure.'} The 95% interval is where the score would likely lie on many more cases like these.`,
    ),
  );
}
