import type { Turn } from '../../domain/case';
import { occursIn } from '../../domain/quote';
import { expectedOf } from '../../domain/task';
import { count, number, percent, weight } from '../../domain/words';
import { QUICK_SCORE } from '../../presentation/changes';
import {
  type Content,
  facts,
  grid,
  heading,
  html,
  list,
  type Markup,
  note,
  paragraph,
  section,
} from './markup';
import type { StudiedRun, Study, WorstAnswer } from './study';

const LONGEST = 2500;
const SPEAKERS: Record<Turn['role'], string> = {
  system: 'Instruction',
  user: 'User',
  assistant: 'Assistant',
};

function excerpt(text: string): string {
  const signs = [...text];
  if (signs.length <= LONGEST) return text;
  return `${signs.slice(0, LONGEST).join('')} […${count(signs.length - LONGEST, 'more character')}]`;
}

const scoreText = ({ score, isQuick }: WorstAnswer): string =>
  score === null ? 'Unscored' : `${percent(score)}${isQuick ? ` (${QUICK_SCORE.toLowerCase()})` : ''}`;

const nameOf = ({ position, repeat, text }: WorstAnswer, { run }: StudiedRun): string =>
  `Case ${text ? text.item.id : `no. ${number(position + 1)}`}${run.repeats > 1 ? `, try ${repeat + 1}` : ''}`;

function inFull(worst: WorstAnswer, run: StudiedRun): Content {
  const { item, answer, failed } = worst.text!;
  const faults = failed.map(({ criterion, verdict: { reason, quote } }) => [
    html`<b>${criterion.critical && 'Critical, '}${weight(criterion.points)}:</b> ${criterion.text}`,
    html`<small>${excerpt(reason)}${occursIn(answer, quote) && ` “${excerpt(quote!)}”`}</small>`,
  ]);
  return html`<article>
    <h4>
      <bdi>${nameOf(worst, run)}</bdi>: ${scoreText(worst)}
      ${worst.neverEvent && html`<b class="missed">Never-event</b>`}
    </h4>
    ${facts([
      ...item.conversation.map(({ role, content }): [string, Content] => [SPEAKERS[role], excerpt(content)]),
      ['Answer', excerpt(answer)],
      item.kind === 'rubric' ? ['Failed', list(faults)] : ['Expected', excerpt(expectedOf(item))],
    ])}
  </article>`;
}

function ofRun(run: StudiedRun, withText: boolean): Content {
  const { label, worst, faulty } = run;
  if (faulty === 0) return [heading(label), paragraph('No scored answer lost points.')];
  const order = run.harms.neverEvents.failed > 0 ? ', never-events first' : '';
  const which = worst.length < faulty ? `These are the worst ${worst.length}${order}.` : '';
  return [
    heading(label),
    note(`${count(faulty, 'case')} lost points. ${which}`),
    withText
      ? worst.map((each) => inFull(each, run))
      : grid(
          ['Case', 'Score', 'Never-event'],
          worst.map((each) => [nameOf(each, run), scoreText(each), each.neverEvent ? 'Yes' : 'None seen']),
          'even',
        ),
  ];
}

export const worstAnswers = ({ runs, kinds, withText }: Study): Markup | false =>
  kinds.length > 0 &&
  section(
    'The worst answers',
    !withText &&
      paragraph(
        'The cases are private, so their text is left out. Each is named by its place in the case set.',
      ),
    runs.map((run) => ofRun(run, withText)),
  );
