import { listed } from '../../domain/analysis/comparison';
import { harmWarning } from '../../domain/analysis/run-comparison';
import { neverEventSentence } from '../../domain/analysis/safety';
import { isPrior, outcomeSentences, timingSentence } from '../../domain/plan/outcome';
import { KINDS } from '../../domain/task';
import { count, interval, number, percent } from '../../domain/words';
import { type Content, html, type Markup, paragraph, section } from './markup';
import { figuresOn, type StudiedKind, type StudiedRun, type Study } from './study';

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
  const sentences = unharmed.map(({ harms }) => neverEventSentence(harms.neverEvents));
  return [
    harmWarning(runs),
    ...[...new Set(sentences)].map((sentence) => {
      const whose = unharmed.filter((_, index) => sentences[index] === sentence);
      return whose.length < runs.length ? `${labelsOf(whose)}: ${sentence}` : sentence;
    }),
  ];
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
      hasRubric && paragraph(...harms(runs)),
      paragraph(...kinds.map((kind) => standing(study, kind))),
      kinds.length === 0 && paragraph(KINDS.open.explains),
    ]}
  </section>`;
}
