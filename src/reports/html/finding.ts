import type { CautionCode } from '../../domain/caution';
import { figuresOn } from '../../domain/figures';
import { KINDS } from '../../domain/task';
import { count, interval, listed, percent } from '../../domain/words';
import { cautionText } from '../../presentation/cautions';
import { leadSentence, saferSentences } from '../../presentation/comparison';
import { scoredText } from '../../presentation/figures';
import { correctedSentence, decimalFigure } from '../../presentation/grader-check';
import { outcomeSentences } from '../../presentation/pass-marks';
import { neverEventSentence } from '../../presentation/safety';
import { type Content, html, type Markup, paragraph, section } from './markup';
import type { StudiedKind, StudiedRun, Study } from './study';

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
      paragraph(`${study.testsGraders ? graded : asked} on these cases?`, 'No intended use was recorded.'),
    );
  }
  const asked = isOne ? `Does ${models} meet` : `Which of ${models}, if any, meets`;
  return section(
    'The question',
    paragraph(`${asked} the pass marks for this intended use?`),
    html`<blockquote dir="auto">${plan.outcome.plan.intendedUse}</blockquote>`,
  );
}

/** Of the runs that had none: those that had one are named by their cautions. */
function neverEvents(runs: StudiedRun[]): (string | false)[] {
  const sentences = new Set(runs.map(({ harms }) => neverEventSentence(harms.neverEvents)));
  const unfailed = runs.filter(({ harms }) => harms.neverEvents.failed === 0);
  if (unfailed.length === runs.length && sentences.size === 1) return [...sentences];
  const clean = unfailed.filter(({ harms: { neverEvents: harm } }) => harm.cases > 0 && harm.unknown === 0);
  const unknown = unfailed.filter((run) => !clean.includes(run));
  return [
    clean.length > 0 && `No never-event was seen with ${labelsOf(clean)}, which does not rule one out.`,
    unknown.length > 0 && `Never-events are not fully known for ${labelsOf(unknown)}.`,
  ];
}

function agreement({ label, check }: StudiedRun): string {
  const f1 = check.agreement?.f1;
  return f1
    ? `${label} agreed with the physicians at a macro F1 of ${decimalFigure(f1)}, on ${count(f1.n, 'case')}.`
    : `Agreement with the physicians is not measured for ${label}.`;
}

/** The answer to "how good?" for one model, or "which is better?" for several. */
function standing({ runs, kinds, testsGraders }: Study, comparison: StudiedKind): string {
  const { kind } = comparison;
  const prefix = kinds.length > 1 ? `${KINDS[kind].name}: ` : '';
  if (testsGraders) return runs.map(agreement).join(' ');
  if (runs.length > 1) return prefix + leadSentence(comparison);
  const own = figuresOn(runs[0]!, kind)!;
  const { score } = own;
  if (!score) return `${prefix}No case has been scored.`;
  const range = `${score.low === null ? '' : '95% interval '}${interval(score)}`;
  return `${prefix}${runs[0]!.label} scored ${percent(score.value)} (${range}), with ${scoredText(own)} cases scored.`;
}

/** The cautions that are part of the finding, by where they go in it. The limits have the rest. */
export const IN_FINDING = {
  opening: ['grader-failed', 'grader-concern', 'safety-disputed'],
  plan: ['late-marks'],
  safety: ['harm', 'severe-harm'],
  scores: ['leader-unsafe', 'incomplete', 'clinicians-differ', 'grader-unchecked'],
} satisfies Record<string, CautionCode[]>;

export function finding(study: Study): Content {
  const { runs, kinds, plan, cautions } = study;
  const said = (codes: CautionCode[]): string[] =>
    cautions.filter(({ code }) => codes.includes(code)).map((caution) => cautionText(caution, runs));
  const safer = saferSentences(kinds.flatMap(({ pairs }) => pairs));
  const findings = safer.map((each) => each.finding);
  const [verdict, ...rest] = plan
    ? [...outcomeSentences(plan.outcome), ...said(IN_FINDING.plan)]
    : [findings.join(' '), 'No pass marks were fixed, so no model is passed or failed.'].filter(Boolean);
  const hasRubric = !study.testsGraders && kinds.some(({ kind }) => kind === 'rubric');
  const corrected = runs.length === 1 && runs[0]!.check.corrected;
  const footing = [corrected && correctedSentence(corrected), ...said(IN_FINDING.scores)];
  return html`<section class="finding">
    <h2>The finding</h2>
    <p class="verdict">${verdict}</p>
    ${[
      said(IN_FINDING.opening).map((text) => html`<p class="missed"><b>${text}</b></p>`),
      plan && paragraph(...rest),
      safer.length > 0 &&
        html`<p>
          ${plan && html`<b>${findings.join(' ')}</b> `}${safer.map(({ detail }) => detail).join(' ')}
        </p>`,
      paragraph(...said(IN_FINDING.safety), ...(hasRubric ? neverEvents(runs) : [])),
      kinds.map((kind, index) =>
        paragraph(standing(study, kind), ...(index === kinds.length - 1 ? footing : [])),
      ),
      kinds.length === 0 && paragraph(KINDS.open.explains),
      !plan && paragraph(...rest),
    ]}
  </section>`;
}
