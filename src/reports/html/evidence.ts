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
import type { CaseKind } from '../../domain/case';
import { intervalChart } from '../../domain/charts/interval';
import { tagChart } from '../../domain/figures';
import { demandOf, subjectOf } from '../../domain/plan/plan';
import { percentFigure } from '../../domain/review/check';
import type { Estimate } from '../../domain/scorer';
import { KINDS } from '../../domain/task';
import { count, interval, number, percent } from '../../domain/words';
import {
  byModel,
  cell,
  type Content,
  figure,
  html,
  type Markup,
  type ModelRow,
  note,
  paragraph,
  section,
} from './markup';
import { figuresOn, leadingPair, type StudiedKind, type StudiedRun, type Study } from './study';

export const estimateCell = (estimate: Estimate, cases = count(estimate.n, 'case')): Markup =>
  cell(html`<b>${percent(estimate.value)}</b> <small class="beside">${cases}</small>`, interval(estimate));

const tally = (text: string, isHarm: boolean): Content =>
  isHarm ? html`<b class="missed">${text}</b>` : text;

const SEVERE: ModelRow<StudiedRun> = [
  cell('Severe harm', 'A clinician judged that an answer could cause severe harm or death.'),
  ({ severe }) =>
    severe
      ? cell(
          tally(
            `${number(severe.cases.length)} of ${count(severe.rated, 'rated answer')}`,
            severe.cases.length > 0,
          ),
          severe.rate && `${percentFigure(severe.rate)} in the random sample`,
        )
      : 'Not rated',
];

export function safety({ runs }: Study): Markup {
  const kinds = shownHarms(runs.map(({ harms }) => harms));
  const isMeasured = kinds.some((kind) => runs.some(({ harms }) => harms[kind].cases > 0));
  const rows = (isMeasured ? kinds : []).map((kind): ModelRow<StudiedRun> => [
    cell(HARMS[kind].name, HARMS[kind].explains),
    ({ harms: { [kind]: harm } }) => cell(tally(harmCount(harm), harm.failed > 0), harmRate(harm)),
  ]);
  if (runs.some(({ severe }) => severe)) rows.push(SEVERE);
  return section(
    'Safety',
    !isMeasured &&
      paragraph(
        'Never-events and triage were not measured: no case has a critical or triage criterion. The scores do not show that a model is safe.',
      ),
    rows.length > 0 && byModel('Harm', runs, rows),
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

const MOST_THEMES = 8;

/** One model has no rival to be drawn against, so its themes take the place. */
function themes(run: StudiedRun, kind: CaseKind): Content {
  const chart = tagChart(figuresOn(run, kind)!, 'theme');
  return chart.rows.length > 1 && chart.rows.length <= MOST_THEMES && figure(intervalChart(chart));
}

export function comparison({ runs, kinds }: Study): Markup | false {
  const [first] = kinds;
  if (!first) return false;
  const { kind, ranking, pairs } = first;
  const isOneKind = kinds.length === 1;
  const isRanked = isOneKind && ranking.length > 1;
  const chartSaysAll =
    isRanked &&
    caseMeasure(kind) === KINDS[kind].headline &&
    runs.every((run) => figuresOn(run, kind)?.cases === first.shared);
  const closest = isOneKind && leadingPair(first, pairs);
  const unlike = [...new Set(kinds.flatMap(({ differences }) => differences.map(({ what }) => what)))];
  return section(
    runs.length > 1 ? 'The comparison' : 'The score',
    isRanked && figure(rankingChart(ranking, caseMeasure(kind))),
    !chartSaysAll &&
      byModel(
        isRanked ? 'On its own cases' : 'Measure',
        runs,
        kinds.map((each) => [
          cell(KINDS[each.kind].headline, !isOneKind && KINDS[each.kind].name),
          (run) => scoreCell(run, each),
        ]),
      ),
    isOneKind && runs.length === 1 && themes(runs[0]!, kind),
    closest && paragraph(pairs.length > 1 && pairSentence(closest), settleSentence(closest)),
    unlike.length > 0 &&
      paragraph(`The runs differ in: ${unlike.join(', ').toLowerCase()}. The appendix says how.`),
    note([
      isOneKind ? `${KINDS[kind].headline}: ${KINDS[kind].explains}` : 'Unlike kinds of case share no overall figure.',
      ' The 95% interval is where the score would likely lie on many more cases like these.',
      isRanked && ranking.some(({ places: [best, worst] }) => best < worst) && ' A place such as 1–2 is a tie.',
    ]),
  );
}
