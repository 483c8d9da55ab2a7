import { graderModel, isGraded } from '../../domain/analysis/like-for-like';
import { benchmarkOf } from '../../domain/benchmarks';
import { destinationOf } from '../../domain/model';
import { KINDS } from '../../domain/task';
import { count, date, dollars, listed, number } from '../../domain/words';
import { timingSentence } from '../../presentation/pass-marks';
import { cell, grid, type Markup, note, paragraph, section } from './markup';
import type { StudiedRun, Study } from './study';

type Item = [topic: string, chart: string, tripod: string, answer: string];

/** Once if it is the same for every run, or else for each by name. */
function perRun(runs: StudiedRun[], of: (run: StudiedRun) => string): string {
  const values = runs.map(of);
  if (new Set(values).size === 1) return `${values[0]}.`;
  return runs.map(({ label }, index) => `${label}: ${values[index]}.`).join(' ');
}

function identity({ run: { candidate, versionsSeen } }: StudiedRun): string {
  if (!candidate) return 'Imported answers; the model’s version was not recorded';
  return `${candidate.connection.name}, version ${listed(versionsSeen.candidate) || 'not reported'}`;
}

function access({ run: { candidate, createdAt, regradeOf } }: StudiedRun): string {
  if (!candidate) return 'Collected outside Locum; add how and when';
  const origin = destinationOf(candidate.connection);
  const when = `${regradeOf ? 'before' : 'from'} ${date(createdAt)}`;
  return `Asked ${origin ? `through the API at ${origin}` : 'on the device'} ${when}, each try in a fresh conversation`;
}

function source({ set }: Study): string {
  if (set.benchmark === 'example') return 'Locum’s example study, model-written.';
  const known = benchmarkOf(set.benchmark);
  return known
    ? `${known.name}, published by ${known.publisher}.`
    : `“${set.name}”, ${set.private ? 'a private' : 'a public'} case set. Add who wrote the cases, and from what.`;
}

function itemsOf(study: Study): Item[] {
  const { runs, kinds, plan } = study;
  const measures = kinds.map(({ kind }) => `${KINDS[kind].headline}. ${KINDS[kind].explains}`).join(' ');
  const graded = kinds.some(({ kind }) => isGraded(kind));
  const sizes = perRun(
    runs,
    ({ run }) => `${count(run.cases, 'case')}, ${count(run.repeats, 'try', 'tries')} at each`,
  );
  return [
    ['Intended use', '2', '3b, 19d', plan?.outcome.plan.intendedUse ?? 'Not recorded.'],
    ['Models', '3', '6a', perRun(runs, identity)],
    ['Source of the cases', '5', '5a', source(study)],
    ['Prompts and settings', '5', '6c', 'See “Configuration and hashes”.'],
    ['Access and dates', '6', '7c', perRun(runs, access)],
    ['Measures', '7', '7a, 7c', measures || 'None is computed for these cases.'],
    [
      'Who judged',
      '7',
      '7d',
      graded
        ? `${perRun(runs, ({ run }) => `Grader: ${graderModel(run)}`)} See “How far the grader can be trusted”.`
        : 'Answers were checked against a key, by rule.',
    ],
    [
      'Sample size',
      '8',
      '5b',
      `${sizes} ${plan ? 'See “The plan and its history”.' : 'No reason was recorded.'}`,
    ],
    [
      'Analysis',
      '9',
      '7e',
      'The case is the unit. Intervals are at 95%. Models are compared on their shared cases by paired tests, with Holm’s correction. Harms have exact one-sided bounds.',
    ],
    [
      'Missing data',
      '10',
      '5e',
      `${perRun(runs, ({ figures }) => `${number(figures.unscored + (figures.forSafety?.unscored ?? 0))} unscored, ${number(figures.refused)} refused, ${number(figures.cutOff)} cut off`)} An unscored case is left out, never counted as zero.`,
    ],
    ['Results and harms', '10', '17', 'See “Safety”, “The pass marks” and “Breakdowns”.'],
    ['Limitations', '11', '19b', 'See “The limits”.'],
    [
      'Cost',
      '',
      '12',
      perRun(runs, ({ figures }) => (figures.dollars === undefined ? 'Not known' : dollars(figures.dollars))),
    ],
    ['Protocol', '12d', '14c', plan ? timingSentence(plan.outcome) : 'No plan was fixed in Locum.'],
  ];
}

export const checklist = (study: Study): Markup =>
  section(
    'CHART and TRIPOD-LLM items',
    note(
      'Two checklists for publishing such a study. These are the items that Locum can fill in, wholly or in part.',
    ),
    grid(
      ['Item', 'What Locum recorded'],
      itemsOf(study).map(([topic, chart, tripod, answer]) => [
        cell(topic, `${chart && `CHART ${chart}; `}TRIPOD-LLM ${tripod}`),
        answer,
      ]),
    ),
    paragraph(
      'Left for the authors: the background; how the models were trained; the raters’ qualifications; patient and public involvement; ethics approval; funding and conflicts of interest; registration; and where the data can be had.',
    ),
  );
