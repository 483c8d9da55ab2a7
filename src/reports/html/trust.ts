import type { Agreement } from '../../domain/review/check';
import type { ReviewFindings } from '../../domain/review/findings';
import { graderName } from '../../domain/run';
import type { Estimate } from '../../domain/scorer';
import { count, tagName } from '../../domain/words';
import { intervalChart } from '../../presentation/charts/interval';
import {
  CHECK_TITLES,
  checkSentences,
  decimalFigure,
  differenceSentence,
  percentFigure,
  tallySentence,
} from '../../presentation/grader-check';
import { findingSentences, preferenceSentence } from '../../presentation/review';
import {
  byModel,
  cell,
  type Content,
  figure,
  grid,
  heading,
  html,
  list,
  type Markup,
  type ModelRow,
  note,
  paragraph,
  section,
} from './markup';
import type { StudiedRun, Study } from './study';

const SCALE =
  'Macro F1 and kappa are 1 for perfect agreement. Chance gives a macro F1 of 0.5, and a kappa of 0.';

type Measure = [
  name: string,
  of: (run: StudiedRun) => Estimate | undefined,
  words: (estimate: Estimate) => string,
];

const agreed =
  (name: Exclude<keyof Agreement, 'cases' | 'labels'>) =>
  ({ check }: StudiedRun): Estimate | undefined =>
    check.agreement?.[name];

const MAIN: Measure[] = [
  ['Grader’s agreement', agreed('f1'), decimalFigure],
  ['Clinicians’ own', agreed('cliniciansF1'), decimalFigure],
  ['Failures it passed', agreed('passedFailures'), percentFigure],
  ['Corrected score', ({ check }) => check.corrected?.estimate, percentFigure],
];

const FURTHER: Measure[] = [
  ['Grader with clinicians (kappa)', agreed('kappa'), decimalFigure],
  ['Clinicians with each other (kappa)', agreed('cliniciansKappa'), decimalFigure],
  ['Passes that the grader failed', agreed('failedPasses'), percentFigure],
];

const byTag = (runs: StudiedRun[]): Measure[] =>
  [...new Set(runs.flatMap(({ checkByTag }) => checkByTag.map(([tag]) => tag)))].map((tag) => [
    `Macro F1: ${tagName(tag)}`,
    ({ checkByTag }) => checkByTag.find(([name]) => name === tag)?.[1].f1,
    decimalFigure,
  ]);

function measureTable(runs: StudiedRun[], measures: Measure[], first: ModelRow<StudiedRun>[] = []): Content {
  const rows = measures
    .filter(([, of]) => runs.some(of))
    .map(([name, of, words]): ModelRow<StudiedRun> => [
      name,
      (run) => {
        const estimate = of(run);
        if (!estimate) return 'Not measured';
        const [value, range] = words(estimate).split(/ (?=\()/);
        return html`${value} <small class="beside">${range}</small>`;
      },
    ]);
  const corner = runs.every(({ check }) => check.status === 'test') ? 'Grader' : 'On the answers of';
  return rows.length + first.length > 0 && byModel(corner, runs, [...first, ...rows]);
}

const STATUS: ModelRow<StudiedRun> = [
  'Blind check',
  ({ check: { status, agreement, raters } }) =>
    cell(
      CHECK_TITLES[status],
      agreement && `${count(agreement.cases, 'case')}, ${count(raters.length, 'reviewer')}`,
    ),
];

export function trust({ runs }: Study): Markup {
  const graders = [...new Set(runs.flatMap(({ run }) => graderName(run) ?? []))];
  const accounts = new Set(runs.map(({ check }) => checkSentences(check).join(' ')));
  const graded = graders.length > 0 && `Graded by: ${graders.join('; ')}.`;
  return section(
    'How far the grader can be trusted',
    accounts.size === 1 ? paragraph(graded, ...accounts) : measureTable(runs, MAIN, [STATUS]),
    runs.some(({ check }) => check.agreement) &&
      note([
        accounts.size > 1 && graded,
        ' Agreement with clinicians is macro F1: 1 is perfect, and 0.5 is chance.',
        runs.some(({ check }) => check.corrected) &&
          ' The corrected score estimates what they would have given.',
      ]),
  );
}

function rated(findings: ReviewFindings): Content {
  const { models, preferences, agreement, raters, tally } = findings;
  const labels = models.map(({ label }) => label);
  return [
    heading(preferences.length > 0 ? 'Which answer reviewers preferred' : 'How reviewers rated the answers'),
    paragraph(`${count(raters.length, 'reviewer')}, blind, on a random sample:`, tallySentence(tally)),
    preferences.length > 0
      ? list(preferences.map((each) => `${each.axis}: ${preferenceSentence(each, labels)}`))
      : list(findingSentences(findings)),
    models
      .filter(({ faults }) => faults.length > 0)
      .map(({ label, faults }) =>
        figure(
          intervalChart({
            title: `${label}: the share of rated cases with each fault`,
            rows: faults.map(({ name, share }) => ({ label: name, estimate: share })),
          }),
        ),
      ),
    agreement.length > 0 &&
      grid(
        ['Question', 'Reviewers gave the same reply', 'Kappa'],
        agreement.map(({ question, same, kappa }) => [
          question,
          percentFigure(same),
          kappa ? decimalFigure(kappa) : 'Not measured',
        ]),
      ),
  ];
}

export function clinicianReview({ runs, reviews, corrected }: Study): Markup | false {
  const reviewed = runs.filter(({ check }) => check.raters.length > 0 || check.elsewhere);
  return (
    reviewed.length + reviews.length > 0 &&
    section(
      'Clinician review',
      reviewed.map(({ label, check }) => [heading(label), paragraph(...checkSentences(check))]),
      measureTable(runs, FURTHER),
      measureTable(runs, byTag(runs)),
      list(corrected.map(differenceSentence)),
      reviews.map(rated),
      note(SCALE),
    )
  );
}
