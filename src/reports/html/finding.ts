import { listed } from '../../domain/analysis/comparison';
import { harmWarning } from '../../domain/analysis/run-comparison';
import { neverEventSentence } from '../../domain/analysis/safety';
import { isPrior, outcomeSentences, timingSentence } from '../../domain/plan/outcome';
import { correctedSentence, differenceSentence } from '../../domain/review/check';
import { KINDS } from '../../domain/task';
import { count, interval, number, percent } from '../../domain/words';
import { type Content, html, type Markup, paragraph, section } from './markup';
import { figuresOn, leadingPair, type StudiedKind, type StudiedRun, type Study } from './study';

const labelsOf = (runs: StudiedRun[]): string => listed(runs.map(({ label }) => label));

export function question({ runs, plan }: Study): Markup {
  const isOne = runs.length === 1;
  if (!plan) {
    const asked = isOne ? `How well does ${labelsOf(runs)} do` : `How do ${labelsOf(runs)} compare`;
    return section('The question', paragraph(`${asked} on these cases?`, 'No intended use was recorded.'));
  }
  const asked = isOne ? `Does ${labelsOf(runs)} meet` : `Which of ${labelsOf(runs)}, if any, meets`;
  return section(
    'The question',
    paragraph(`${asked} the pass marks for this intended use?`),
    html`<blockquote dir="auto">${plan.outcome.plan.intendedUse}</blockquote>`,
  );
}

function harms(runs: StudiedRun[]): (string | false | undefined)[] {
  const unharmed = runs.filter(({ harms }) => harms.neverEvents.failed === 0);
  const sentences = new Set(unharmed.map(({ harms }) => neverEventSentence(harms.neverEvents)));
  if (unharmed.length === runs.length && sentences.size === 1) return [harmWarning(runs), ...sentences];
  const clean = unharmed.filter(({ harms: { neverEvents } }) => neverEvents.cases > 0 && !neverEvents.unknown);
  const unknown = unharmed.filter((run) => !clean.includes(run));
  return [
    harmWarning(runs),
    clean.length > 0 && `No never-event was seen with ${labelsOf(clean)}, which does not rule one out.`,
    unknown.length > 0 && `Never-events are not fully known for ${labelsOf(unknown)}.`,
  ];
}

function severeHarm(runs: StudiedRun[]): string | false {
  const harmful = runs.filter(({ severe }) => severe?.cases.length);
  return (
    harmful.length > 0 &&
    `Clinicians judged that an answer by ${labelsOf(harmful)} could cause severe harm or death.`
  );
}

/** How far the scores just given stand on clinicians' judgement. */
function footing({ runs, kinds, correctedPairs }: Study): string | false {
  const rubric = kinds.find(({ kind }) => kind === 'rubric');
  const closest = rubric && leadingPair(rubric, correctedPairs);
  if (closest) return differenceSentence(closest.corrected, closest.a.label, closest.b.label);
  const { corrected } = runs[0]!.check;
  if (runs.length === 1 && corrected) return correctedSentence(corrected);
  const unchecked = runs.filter(({ check }) => check.status === 'unchecked' || check.status === 'begun');
  const whose = unchecked.length < runs.length ? ` for ${labelsOf(unchecked)}` : '';
  return unchecked.length > 0 && `The grading${whose} is not yet confirmed by clinicians.`;
}

/** The answer to "how good?" for one model, or "which is better?" for several. */
function standing({ runs, kinds }: Study, { kind, headline }: StudiedKind): string {
  const prefix = kinds.length > 1 ? `${KINDS[kind].name}: ` : '';
  if (runs.length > 1) return prefix + headline;
  const { score, scored, cases } = figuresOn(runs[0]!, kind)!;
  if (!score) return `${prefix}No case has been scored.`;
  const range = `${score.low === null ? '' : '95% interval '}${interval(score)}`;
  return `${prefix}${runs[0]!.label} scored ${percent(score.value)} (${range}), with ${number(scored)} of ${count(cases, 'case')} scored.`;
}

export function finding(study: Study): Content {
  const { runs, kinds, plan } = study;
  const [verdict, ...rest] = plan
    ? outcomeSentences(plan.outcome)
    : ['No pass marks were fixed, so no model is passed or failed.'];
  const hasRubric = kinds.some(({ kind }) => kind === 'rubric');
  return html`<section class="finding">
    <h2>The finding</h2>
    <p class="verdict">${verdict}</p>
    ${[
      paragraph(...rest, plan && !isPrior(plan.outcome) && timingSentence(plan.outcome)),
      paragraph(...(hasRubric ? harms(runs) : []), severeHarm(runs)),
      paragraph(...kinds.map((kind) => standing(study, kind)), footing(study)),
      kinds.length === 0 && paragraph(KINDS.open.explains),
    ]}
  </section>`;
}
