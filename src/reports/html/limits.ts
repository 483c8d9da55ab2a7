import { type CautionCode, TOPICS } from '../../domain/caution';
import { count } from '../../domain/words';
import { cautionText } from '../../presentation/cautions';
import { METRIC_FAMILIES } from '../../presentation/task-results';
import { IN_FINDING } from './finding';
import { html, list, type Markup, note, section } from './markup';
import type { Study } from './study';

const MOST_ON_THE_PAGE = 4;

function aboutTheCases({ set }: Study): string {
  if (set.benchmark === 'example')
    return 'This is the example study: its cases and answers are model-written, and its verdicts model-labelled.';
  return set.private
    ? 'The results hold for cases like these, and for these models as they were set up on the date of the run.'
    : 'The cases are public, so a model may have met them in training. Results hold only for each model as it was set up on the date of the run.';
}

const blindSpots = ({ kinds }: Study): string[] =>
  METRIC_FAMILIES.filter((family) =>
    kinds.some(({ kind }) => kind !== 'rubric' && family.kinds.includes(kind)),
  ).map(({ name, hides }) => `What “${name}” cannot show: ${hides}`);

/** Marks fixed in advance can still be met by trying until a run passes. */
const leftOut = ({ unreported }: Study): string[] =>
  unreported > 0
    ? [
        `${count(unreported, 'other run')} on these cases ${unreported === 1 ? 'is' : 'are'} not in this report.`,
      ]
    : [];

/** The finding has these, and the comparison those of likeness. */
const SAID_ELSEWHERE: CautionCode[] = [...Object.values(IN_FINDING).flat(), ...TOPICS.likeness];

/** What is particular to these runs, the gravest first. */
function limitsOf(study: Study): string[] {
  const own = study.cautions.filter(({ code }) => !SAID_ELSEWHERE.includes(code));
  return [...leftOut(study), ...own.map((caution) => cautionText(caution, study.runs)), ...blindSpots(study)];
}

export function limits(study: Study): Markup {
  const cautions = limitsOf(study);
  const more = cautions.length - MOST_ON_THE_PAGE;
  const isOneTry = study.runs.every(({ run }) => run.repeats === 1);
  return section(
    'The limits',
    list([
      html`<b>A benchmark is not clinical validation.</b> It tests written answers to fixed cases. It does not
        show that a model is safe or of benefit with real patients, and it is no regulatory approval.`,
      aboutTheCases(study) +
        (isOneTry ? ' Each case was asked once, and a model may answer differently next time.' : ''),
      ...cautions.slice(0, MOST_ON_THE_PAGE),
    ]),
    more > 0 && note(`The appendix has ${count(more, 'more caution')}, under “All cautions”.`),
  );
}

export function allCautions(study: Study): Markup | false {
  const cautions = limitsOf(study);
  return cautions.length > MOST_ON_THE_PAGE && section('All cautions', list(cautions));
}
