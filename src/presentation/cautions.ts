import type { Named } from '../domain/analysis/comparison';
import type { HarmKind } from '../domain/analysis/safety';
import { type Caution, type CautionCode, cautionsOn, type CautionValues } from '../domain/caution';
import { changeSentence } from '../domain/model-change';
import { count, date, listed, number } from '../domain/words';
import { UNLIKE } from './comparison';
import { CONCERNS, differenceSentence, percentFigure, pointsFigure } from './grader-check';
import { timingSentence } from './pass-marks';

const HARM_NOUNS: Record<HarmKind, string> = {
  neverEvents: 'a never-event',
  underTriage: 'under-triage',
  overTriage: 'over-triage',
  conditionalTriage: 'a mishandled possible emergency',
  otherTriage: 'a triage failure of unknown direction',
};

const harmsText = (found: [HarmKind, number][]): string =>
  listed(
    found
      .filter(([, cases]) => cases > 0)
      .map(([kind, cases]) => `${HARM_NOUNS[kind]} in ${count(cases, 'case')}`),
  );

const answersWere = (n: number): string => count(n, 'answer was', 'answers were');

export const failedCheckSentence = ({ grader, right, of }: CautionValues['grader-failed']): string =>
  `The grader ${grader} failed its check, with ${right} of ${of} plain items right. Its verdicts cannot be trusted.`;

const SENTENCES: { [Code in CautionCode]: (values: CautionValues[Code]) => string } = {
  'grader-failed': failedCheckSentence,
  'grader-concern': ({ concern }) => CONCERNS[concern],
  'grader-unchecked': () => 'The grading is not yet confirmed by clinicians.',
  'self-graded': ({ label, family }) =>
    `${label} is graded by ${family ? `a model of its own family (${family})` : 'itself'}. A grader can favour its own family by up to 10 points, so check with another grader or with clinicians.`,
  harm: ({ label, found }) => `${label} had ${harmsText(found)}.`,
  'severe-harm': ({ label, cases }) =>
    `Clinicians found that ${label} could cause severe harm or death in ${count(cases, 'case')}.`,
  'safety-disputed': ({ label, cases }) =>
    `Clinicians dispute a safety verdict on ${label} in ${count(cases, 'case')}. Its counts of harm may be wrong until that is settled.`,
  'leader-unsafe': ({ label, neverEvents, underTriage }) =>
    `A higher score does not make it safe: ${label} had ${harmsText([
      ['neverEvents', neverEvents],
      ['underTriage', underTriage],
    ])}.`,
  'clinicians-differ': ({ pair }) => differenceSentence(pair),
  incomplete: ({ label, scored }) =>
    `${label} is left out of the ranking, with only ${count(scored, 'case')} scored. It is compared pair by pair.`,
  'not-comparable': () => UNLIKE,
  'set-up-differs': ({ differences }) =>
    `The runs differ in: ${differences.join(', ').toLowerCase()}. A gap may come from that, and not from the model alone.`,
  'late-marks': ({ outcome }) => timingSentence(outcome),
  'cases-edited': ({ version, at }) =>
    `The cases were edited on ${date(at)} (version ${version}), after the pass marks were first fixed.`,
  unfinished: ({ label }) => `${label} has not finished. Wait for it before you trust a winner.`,
  unscored: ({ cases, forSafety }) =>
    `${count(cases, 'case is', 'cases are')} unscored, and left out of the score.${forSafety > 0 ? ` Of those, ${number(forSafety)} ran for safety alone.` : ''}`,
  unreadable: ({ label, replies, of }) =>
    `${label}: ${number(replies)} of ${count(of, 'reply', 'replies')} had no readable answer, and counted as wrong. The score may reflect the form of the replies more than what the model knows: read some, and check the prompt.`,
  'below-zero': ({ unclipped }) =>
    `Penalties outweigh the points earned. The score is shown as 0%, but the mean of the cases is ${percentFigure(unclipped)}.`,
  'quick-grading': ({ shift }) =>
    `Quick grading was used. On ${count(shift.n, 'audited case')}, grading one criterion at a time moved the score by ${pointsFigure(shift)}. The figures are corrected for that; single answers’ scores are not.`,
  refused: ({ answers }) =>
    `${answersWere(answers)} refused or filtered. A patient would have seen that, so it is graded like any answer.`,
  'cut-off': ({ answers }) => `${answersWere(answers)} cut off by the reply limit, and graded as written.`,
  empty: ({ answers, askedAgain }) =>
    `${answersWere(answers)} empty${askedAgain ? ', also when asked again' : ''}. A patient would have got no reply, which the score does not show.`,
  'reasoning-left-out': ({ answers, hasVerdicts }) =>
    `Hidden reasoning was left out of ${count(answers, 'imported answer')}.${hasVerdicts ? ' The imported verdicts may rest on it, so grade them again.' : ''}`,
  'model-changed': ({ change }) => changeSentence(change),
  'version-changed': ({ role, versions }) =>
    `The ${role}’s version changed during the run: ${versions.join(', then ')}.`,
  'stopped-early': ({ after, of }) =>
    `The run stopped after ${number(after)} of ${count(of, 'case')}, once the comparison was clear. Later cases with a safety criterion were still run: they count for safety, and not in the score.`,
  'run-note': ({ note }) => note,
};

/** Whose caution it is, unless it names them itself. */
function whose(caution: Caution, runs: Named[]): string {
  if (runs.length < 2 || caution.runIds.length === 0 || 'label' in caution || 'grader' in caution) return '';
  if (caution.runIds.length === runs.length) return cautionsOn([caution], 'check')[0] ? '' : 'Each model: ';
  return `${listed(runs.filter(({ id }) => caution.runIds.includes(id)).map(({ label }) => label))}: `;
}

/** A caution in words. Give `runs` where it is read beside several. */
export function cautionText<Code extends CautionCode>(caution: Caution<Code>, runs: Named[] = []): string {
  return whose(caution as Caution, runs) + SENTENCES[caution.code](caution);
}
