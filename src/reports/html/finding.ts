import { listed } from '../../domain/analysis/comparison';
import { failedChecks } from '../../domain/analysis/grader-doubts';
import { neverEventSentence } from '../../domain/analysis/safety';
import { isPrior, outcomeSentences, timingSentence } from '../../domain/plan/outcome';
import { correctedSentence, decimalFigure, differenceSentence } from '../../domain/review/check';
import { KINDS } from '../../domain/task';
import { count, interval, percent } from '../../domain/words';
import { type Content, html, type Markup, paragraph, section } from './markup';
import {
  figuresOn,
  leadingPair,
  scoredText,
  type StudiedKind,
  type StudiedRun,
  type Study,
  testsGraders,
} from './study';

const labelsOf = (runs: StudiedRun[]): string => listed(runs.map(({ label }) => label));

export function question(study: Study): Markup {
  const { runs, plan } = study;
  const isOne = runs.length === 1;
  const models = runs.length > 2 ? `these ${runs.length} models` : labelsOf(runs);
  if (!plan) {
    const asked = isOne ? `How well does ${models} do` : `How do ${models} compare`;
    const graded = `As ${isOne ? 'a grader, how well does' : 'graders, how well do'} ${models} agree with physicians`;
    return section(
      'The question',
      paragraph(`${testsGraders(study) ? graded : asked} on these cases?`, 'No intended use was recorded.'),
    );
  }
  const asked = isOne ? `Does ${models} meet` : `Which of ${models}, if any, meets`;
  return section(
    'The question',
    paragraph(`${asked} the pass marks for this intended use?`),
    html`<blockquote dir="auto">${plan.outcome.plan.intendedUse}</blockquote>`,
  );
}

/** A sentence about the runs that pass a test, if any do. */
function about(
  runs: StudiedRun[],
  test: (run: StudiedRun) => unknown,
  say: (whom: string) => string,
): string | false {
  const some = runs.filter(test);
  return (
    some.length > 0 && say(some.length === runs.length && runs.length > 1 ? 'each model' : labelsOf(some))
  );
}

function neverEvents(runs: StudiedRun[]): (string | false)[] {
  const sentences = new Set(runs.map(({ harms }) => neverEventSentence(harms.neverEvents)));
  if (runs.length === 1 || (sentences.size === 1 && runs[0]!.harms.neverEvents.failed === 0))
    return [...sentences];
  const stateOf = ({
    harms: {
      neverEvents: { cases, failed, unknown },
    },
  }: StudiedRun): string => (failed > 0 ? 'seen' : cases > 0 && unknown === 0 ? 'clean' : 'unknown');
  return [
    about(
      runs,
      (run) => stateOf(run) === 'seen',
      (whom) => `A never-event happened with ${whom}.`,
    ),
    about(
      runs,
      (run) => stateOf(run) === 'clean',
      (whom) => `No never-event was seen with ${whom}, which does not rule one out.`,
    ),
    about(
      runs,
      (run) => stateOf(run) === 'unknown',
      (whom) => `Never-events are not fully known for ${whom}.`,
    ),
  ];
}

const otherHarms = (runs: StudiedRun[]): (string | false)[] => [
  about(
    runs,
    ({ harms }) => harms.underTriage.failed,
    (whom) => `An emergency was under-triaged by ${whom}.`,
  ),
  about(
    runs,
    ({ severe }) => severe?.cases.length,
    (whom) => `Clinicians found an answer that could cause severe harm or death from ${whom}.`,
  ),
];

/** Where the scores just given lack clinicians' backing, or clinicians' ratings tell another story. */
function footing({ runs, kinds, correctedPairs }: Study): string | false {
  const rubric = kinds.find(({ kind }) => kind === 'rubric');
  const rated = rubric && leadingPair(rubric, correctedPairs);
  if (rated) {
    const { low, high } = rated.corrected.estimate;
    const better = low !== null && low > 0 ? 'b' : high !== null && high < 0 ? 'a' : null;
    const agrees = better === leadingPair(rubric, rubric.pairs)?.better;
    return !agrees && differenceSentence(rated.corrected, rated.a.label, rated.b.label);
  }
  const { corrected } = runs[0]!.check;
  if (runs.length === 1 && corrected) return correctedSentence(corrected);
  const unchecked = runs.filter(({ check }) => check.status === 'unchecked' || check.status === 'begun');
  const whose = unchecked.length < runs.length ? ` for ${labelsOf(unchecked)}` : '';
  return unchecked.length > 0 && `The grading${whose} is not yet confirmed by clinicians.`;
}

function agreement({ label, check }: StudiedRun): string {
  const f1 = check.agreement?.f1;
  return f1
    ? `${label} agreed with the physicians at a macro F1 of ${decimalFigure(f1)}, on ${count(f1.n, 'case')}.`
    : `Agreement with the physicians is not measured for ${label}.`;
}

/** The answer to "how good?" for one model, or "which is better?" for several. */
function standing({ runs, kinds }: Study, { kind, headline }: StudiedKind): string {
  const prefix = kinds.length > 1 ? `${KINDS[kind].name}: ` : '';
  if (testsGraders({ kinds })) return runs.map(agreement).join(' ');
  if (runs.length > 1) return prefix + headline;
  const own = figuresOn(runs[0]!, kind)!;
  const { score } = own;
  if (!score) return `${prefix}No case has been scored.`;
  const range = `${score.low === null ? '' : '95% interval '}${interval(score)}`;
  return `${prefix}${runs[0]!.label} scored ${percent(score.value)} (${range}), with ${scoredText(runs[0]!, own)} cases scored.`;
}

export function finding(study: Study): Content {
  const { runs, kinds, plan } = study;
  const [verdict, ...rest] = plan
    ? outcomeSentences(plan.outcome)
    : ['No pass marks were fixed, so no model is passed or failed.'];
  const hasRubric = !testsGraders(study) && kinds.some(({ kind }) => kind === 'rubric');
  return html`<section class="finding">
    <h2>The finding</h2>
    <p class="verdict">${verdict}</p>
    ${[
      [...new Set(runs.flatMap(({ run }) => failedChecks(run)))].map(
        (text) => html`<p class="missed"><b>${text}</b></p>`,
      ),
      paragraph(...rest, plan && !isPrior(plan.outcome) && timingSentence(plan.outcome)),
      paragraph(...(hasRubric ? neverEvents(runs) : []), ...otherHarms(runs)),
      kinds.map((kind, index) =>
        paragraph(standing(study, kind), index === kinds.length - 1 && footing(study)),
      ),
      kinds.length === 0 && paragraph(KINDS.open.explains),
    ]}
  </section>`;
}
