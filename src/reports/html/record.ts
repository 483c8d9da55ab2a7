import { LEDGER_COLUMNS, ledgerRow } from '../../domain/ledger';
import { historyOf, markText } from '../../domain/plan/plan';
import { destinationName } from '../../domain/privacy';
import { setupFacts } from '../../domain/setup';
import { count, listed, number } from '../../domain/words';
import { askOne, material, PROMPT_ID } from '../../scorers/rubric/prompt';
import {
  byModel,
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
import type { StudiedRun, Study } from './study';

const MOST_ENTRIES = 60;
const MOST_REASONS = 4;

export const thePlan = ({ plan }: Study): Markup | undefined =>
  plan &&
  section(
    'The plan and its history',
    historyOf(plan.versions).map((step, index) => [
      heading(step.heading),
      list(step.lines),
      note(`SHA-256 of its file: ${plan.versions[index]!.hash}`),
    ]),
    heading('How many cases the marks need'),
    list(plan.needs.map(({ mark, text }) => `${markText(mark)}. ${text}`)),
  );

function setUp({ label, run, figures, hash }: StudiedRun, { set }: Study): Content {
  const all: [string, string | undefined][] = [
    ...setupFacts(run, set, figures.dollars),
    ['Task prompt wording', run.prompt?.template],
    ['Worked examples', run.prompt?.examples?.map(({ input, output }) => `${input}\n${output}`).join('\n\n')],
    ['Scored', `${number(figures.scored)} of ${count(figures.cases, 'case')}`],
    [
      'Why unscored',
      figures.reasons
        .slice(0, MOST_REASONS)
        .map(([reason, cases]) => `${count(cases, 'case')}: ${reason}`)
        .join('\n'),
    ],
    ['Hash of the results', hash],
  ];
  return [heading(label), facts(all.filter(([, value]) => value))];
}

function graderPrompt({ runs, kinds }: Study): Content {
  const isUsed = runs.some(({ run }) => run.graders.length > 0 && run.grading.promptId === PROMPT_ID);
  if (!isUsed || !kinds.some(({ kind }) => kind === 'rubric')) return false;
  const shared = material([{ role: 'user', content: '[the conversation]' }], '[the answer]');
  const { messages } = askOne(shared, { text: '[one criterion]' }, '');
  return [
    heading(`Locum’s grader prompt (${PROMPT_ID})`),
    html`<pre>${messages.map(({ content }) => content).join('\n\n')}</pre>`,
  ];
}

export function configuration(study: Study): Markup {
  const { runs, kinds } = study;
  const differences = new Map(
    kinds.flatMap((kind) => kind.differences.map(({ what, values }) => [what, values])),
  );
  return section(
    'Configuration and hashes',
    differences.size > 0 &&
      byModel(
        'What differs',
        runs,
        [...differences].map(([what, values]) => [what, (run) => values[runs.indexOf(run)]]),
      ),
    runs.map((run) => setUp(run, study)),
    graderPrompt(study),
  );
}

export function whereDataWent({ ledger }: Study): Markup {
  const places = ledger.flatMap(({ kind, destination }) =>
    (kind === 'sent' || kind === 'batch') && destination ? destinationName(destination) : [],
  );
  const rows = ledger.slice(0, MOST_ENTRIES).map(ledgerRow);
  const withoutSet = (cells: string[]): string[] => cells.toSpliced(LEDGER_COLUMNS.indexOf('Case set'), 1);
  return section(
    'Where data went',
    paragraph(
      places.length > 0
        ? `These cases went to models at ${listed([...new Set(places)])}.`
        : 'Locum has sent none of these cases to any server.',
      'The ledger covers every run on these cases in this workspace, but not how any imported answers were collected.',
    ),
    rows.length > 0 && grid(withoutSet(LEDGER_COLUMNS), rows.map(withoutSet)),
    ledger.length > rows.length && note(`The newest ${rows.length} of ${number(ledger.length)} entries.`),
  );
}
