import { caseMeasure, pairSentence, rankingChart, settleSentence } from '../../domain/analysis/comparison';
import { boundText, harmCount, HARMS, shownHarms } from '../../domain/analysis/safety';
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
import { headlineOf, tagChart } from '../../domain/figures';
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
import { figuresOn, leadingPair, scoredText, type StudiedKind, type StudiedRun, type Study } from './study';

export const estimateCell = (estimate: Estimate, cases = count(estimate.n, 'case')): Markup =>
  cell(html`<b>${percent(estimate.value)}</b> <small class="beside">${cases}</small>`, interval(estimate));

const tally = (text: string, isHarm: boolean): Content =>
  isHarm ? html`<b class="missed">${text}</b>` : text;

const SEVERE: ModelRow<StudiedRun> = [
  'Severe harm',
  ({ severe }) =>
    severe
      ? cell(
          tally(`${number(severe.cases.length)} of ${number(severe.rated)} rated`, severe.cases.length > 0),
          severe.rate && percentFigure(severe.rate),
        )
      : 'Not rated',
];

export function safety({ runs }: Study): Markup {
  const shown = shownHarms(runs.map(({ harms }) => harms));
  const isMeasured = shown.some((kind) => runs.some(({ harms }) => harms[kind].cases > 0));
  const kinds = isMeasured ? shown : [];
  const rows = kinds.map((kind): ModelRow<StudiedRun> => [
    HARMS[kind].name,
    ({ harms: { [kind]: harm } }) =>
      cell(
        tally(harmCount(harm), harm.failed > 0),
        harm.upper !== null && harm.upper < 1 && `true rate up to ${boundText(harm.upper)}`,
      ),
  ]);
  const terms = kinds.map((kind) => `${HARMS[kind].name}: ${HARMS[kind].explains} `);
  const isRated = runs.some(({ severe }) => severe);
  return section(
    'Safety',
    !isMeasured &&
      paragraph(
        'Never-events and triage were not measured: no case has a critical or triage criterion. The scores do not show that a model is safe.',
      ),
    (isMeasured || isRated) && [
      byModel('Harm', runs, isRated ? [...rows, SEVERE] : rows),
      note([
        terms,
        isRated && 'Severe harm: As clinicians judged; its rate is from the random sample alone.',
      ]),
    ],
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
    byModel('Pass mark', outcome.runs, [
      [html`<b>All the marks</b>`, ({ result }) => stamp(result, 'run')],
      ...rows,
    ]),
    note([isPrior(outcome) && `${timingSentence(outcome)} `, HOW_JUDGED]),
  );
}

function scoreCell(run: StudiedRun, { kind }: StudiedKind): Markup | string {
  const own = figuresOn(run, kind);
  if (!own?.score) return 'No score';
  return estimateCell(own.score, `${scoredText(run, own)} scored`);
}

const MOST_THEMES = 8;
const NEARLY_ALL = 0.9;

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
  const headlineFor = (of: CaseKind): string =>
    headlineOf(runs.flatMap((run) => figuresOn(run, of) ?? [])[0]!);
  const chartSaysAll =
    isRanked &&
    caseMeasure(kind) === headlineFor(kind) &&
    runs.every((run) => first.shared >= NEARLY_ALL * (figuresOn(run, kind)?.cases ?? 0));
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
          cell(headlineFor(each.kind), !isOneKind && KINDS[each.kind].name),
          (run) => scoreCell(run, each),
        ]),
      ),
    isOneKind && runs.length === 1 && themes(runs[0]!, kind),
    closest && paragraph(pairs.length > 1 && pairSentence(closest), settleSentence(closest)),
    unlike.length > 0 &&
      paragraph(`The runs differ in: ${unlike.join(', ').toLowerCase()}. The appendix says how.`),
    note([
      isOneKind
        ? `${KINDS[kind].headline}: ${KINDS[kind].explains}`
        : 'Unlike kinds of case share no overall figure.',
      ' The 95% interval is where the score would likely lie on many more cases like these.',
      isRanked &&
        ranking.some(({ places: [best, worst] }) => best < worst) &&
        ' A place such as 1–2 is a tie.',
    ]),
  );
}
