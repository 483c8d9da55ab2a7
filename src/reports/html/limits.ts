import { listed } from '../../domain/analysis/comparison';
import { caveatsOf } from '../../domain/figures';
import { METRIC_FAMILIES } from '../../domain/task-results';
import { count, date } from '../../domain/words';
import { grouped } from '../../stats/grouped';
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

/** Marks fixed in advance can still be met by changing the cases, or by trying until a run passes. */
function choicesMade({ set, runs, plan, unreported }: Study): string[] {
  const edited = set.versions.findLast(
    ({ id, createdAt }) =>
      plan && createdAt > plan.versions[0]!.fixedAt && runs.some(({ run }) => run.versionId === id),
  );
  return [
    edited &&
      `The cases were edited on ${date(edited.createdAt)} (version ${edited.number}), after the pass marks were first fixed.`,
    unreported > 0 &&
      `${count(unreported, 'other run')} on these cases ${unreported === 1 ? 'is' : 'are'} not in this report.`,
  ].filter((sentence) => typeof sentence === 'string');
}

function unscored({ runs }: Study): string[] {
  const gaps = runs.flatMap(({ label, figures }) => {
    const scorable = figures.kinds.filter(({ kind }) => kind !== 'open');
    const left = scorable.reduce((sum, { cases, scored }) => sum + cases - scored, 0);
    return left > 0 ? `${count(left, 'case')} for ${label}` : [];
  });
  return gaps.length > 0 ? [`Some cases are unscored, and left out of the scores: ${listed(gaps)}.`] : [];
}

/** What is particular to these runs, the gravest first. What several runs share is said once. */
export function cautionsOf(study: Study): string[] {
  const { runs, kinds } = study;
  const caveats = runs
    .flatMap(({ label, run, figures }) => caveatsOf(run, figures).map((caveat) => ({ ...caveat, label })))
    .sort((a, b) => Number(b.isWarning ?? false) - Number(a.isWarning ?? false));
  const whose = (labels: string[]): string => {
    if (labels.length < runs.length) return `${listed(labels)}: `;
    return runs.length > 1 ? 'Each model: ' : '';
  };
  return [
    ...unscored(study),
    ...runs.flatMap(({ label, tasks }) =>
      tasks.flatMap(({ warning }) => (warning ? `${label}: ${warning}` : [])),
    ),
    ...choicesMade(study),
    ...[...new Set(kinds.flatMap(({ warnings }) => warnings))].filter(
      (text) => !caveats.some((each) => each.text === text),
    ),
    ...[...grouped(caveats, ({ text }) => text)].map(
      ([text, each]) => whose(each.map(({ label }) => label)) + text,
    ),
    ...blindSpots(study),
  ];
}

export function limits(study: Study): Markup {
  const cautions = cautionsOf(study);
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
  const cautions = cautionsOf(study);
  return cautions.length > MOST_ON_THE_PAGE && section('All cautions', list(cautions));
}
