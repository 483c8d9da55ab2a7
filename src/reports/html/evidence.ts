import { leadingPair } from '../../domain/analysis/comparison';
import { boundText, HARMS, shownHarms } from '../../domain/analysis/safety';
import type { CaseKind } from '../../domain/case';
import { cautionsOn } from '../../domain/caution';
import { figuresOn } from '../../domain/figures';
import { isPrior, type JudgedRun, type Result } from '../../domain/plan/outcome';
import { demandOf, subjectOf } from '../../domain/plan/plan';
import type { Estimate } from '../../domain/scorer';
import { KINDS } from '../../domain/task';
import { count, interval, number, percent } from '../../domain/words';
import { cautionText } from '../../presentation/cautions';
import { intervalChart } from '../../presentation/charts/interval';
import { pairSentence, rankingChart, settleSentence } from '../../presentation/comparison';
import { headlineOf, scoredText, tagChart } from '../../presentation/figures';
import { percentFigure } from '../../presentation/grader-check';
import { foundText, HOW_JUDGED, RESULTS, timingSentence } from '../../presentation/pass-marks';
import { harmCount } from '../../presentation/safety';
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
import type { StudiedKind, StudiedRun, Study } from './study';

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
    ({ marks }) => cell(stamp(marks[index]!.result, 'mark'), foundText(marks[index]!)),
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
  return estimateCell(own.score, `${scoredText(own)} scored`);
}

const MOST_THEMES = 8;
const NEARLY_ALL = 0.9;

/** One model has no rival to be drawn against, so its themes take the place. */
function themes(run: StudiedRun, kind: CaseKind): Content {
  const chart = tagChart(figuresOn(run, kind)!, 'theme');
  return chart.rows.length > 1 && chart.rows.length <= MOST_THEMES && figure(intervalChart(chart));
}

export function comparison({ runs, kinds, cautions }: Study): Markup | false {
  const [first] = kinds;
  if (!first) return false;
  const { kind, ranking } = first;
  const isOneKind = kinds.length === 1;
  const isRanked = isOneKind && ranking.length > 1;
  const headlineFor = (of: CaseKind): string =>
    headlineOf(runs.flatMap((run) => figuresOn(run, of) ?? [])[0]!);
  const chartSaysAll =
    isRanked &&
    ranking.length === runs.length &&
    runs.every((run) => first.shared >= NEARLY_ALL * (figuresOn(run, kind)?.cases ?? 0));
  const closest = isOneKind && leadingPair(first);
  return section(
    runs.length > 1 ? 'The comparison' : 'The score',
    isRanked && figure(rankingChart(ranking, KINDS[kind].headline)),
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
    closest && paragraph(first.lead.code !== 'pair' && pairSentence(closest), settleSentence(closest)),
    cautionsOn(cautions, 'likeness').map((caution) =>
      paragraph(cautionText(caution), 'The appendix says how they differ.'),
    ),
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
