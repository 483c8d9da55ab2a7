import { offersOf } from '../../domain/analysis/length-cost';
import { consensusErrorRate, figuresOn, type KindFigures } from '../../domain/figures';
import type { Estimate } from '../../domain/scorer';
import { KINDS } from '../../domain/task';
import { humanise, listed, percent, tagGroup } from '../../domain/words';
import { differenceChart, pairTable, TEST_NAMES } from '../../presentation/comparison';
import { headlineOf, tagChart, tagGroupsOf } from '../../presentation/figures';
import { constantSentence, expenseChart, lengthChart, lengthTable } from '../../presentation/length-cost';
import { passRuleText, reliabilitySentence, worstAtChart } from '../../presentation/reliability';
import { estimateCell } from './evidence';
import {
  byModel,
  type Content,
  figure,
  heading,
  list,
  type Markup,
  type ModelRow,
  note,
  paragraph,
  section,
  table,
} from './markup';
import type { StudiedKind, StudiedRun, Study } from './study';
import { taskDetails } from './tasks';

type Named = [name: string, Estimate | undefined];

/** Every figure that any run has, with the runs side by side. */
function sideBySide(corner: string, runs: StudiedRun[], named: (run: StudiedRun) => Named[]): Content {
  const figures = new Map(runs.map((run) => [run, new Map(named(run).filter(([, estimate]) => estimate))]));
  const names = new Set([...figures.values()].flatMap((own) => [...own.keys()]));
  const rows = [...names].map((name): ModelRow<StudiedRun> => [
    name,
    (run) => {
      const estimate = figures.get(run)!.get(name);
      return estimate ? estimateCell(estimate) : 'Not measured';
    },
  ]);
  return rows.length > 0 && byModel(corner, runs, rows);
}

const overall = (own: KindFigures): Named[] => [
  [headlineOf(own), own.score],
  ['Consensus error rate', consensusErrorRate(own)],
];

function scores({ runs, withText }: Study, { kind }: StudiedKind): Content {
  const having = runs.filter((run) => figuresOn(run, kind));
  const own = (run: StudiedRun): KindFigures => figuresOn(run, kind)!;
  // A tag that differs on every case, such as a record number, breaks nothing down.
  const divides = (run: StudiedRun, group: string): boolean =>
    own(run).tags.some(([tag, { n }]) => n > 1 && tagGroup(tag) === group);
  const groups = new Set(
    having.flatMap((run) => tagGroupsOf(own(run)).filter((group) => divides(run, group))),
  );
  return [
    note([
      `${KINDS[kind].explains} Under each figure is its 95% interval.`,
      !withText && ' Any rare tags are left out, since one could name a patient.',
    ]),
    sideBySide('Overall', having, (run) => overall(own(run))),
    [...groups].map((group) =>
      sideBySide(`By ${humanise(group).toLowerCase()}`, having, (run) =>
        tagChart(own(run), group).rows.map(({ label, estimate }) => [label, estimate]),
      ),
    ),
  ];
}

function pairings({ pairs, ranking }: StudiedKind): Content {
  if (pairs.length === 0) return false;
  // With many runs, the question is how the others stand against the leader.
  const charted = pairs.filter(
    ({ a, b }) => pairs.length <= 3 || [a.id, b.id].includes(ranking[0]?.id ?? ''),
  );
  return [
    heading('Model against model'),
    table(pairTable(pairs)),
    note(`Tested by: ${listed([...new Set(pairs.map(({ test }) => TEST_NAMES[test]))])}.`),
    charted.map((pair) => {
      const main = pair.breakdown.filter(({ tag }) => ['theme', 'axis'].includes(tagGroup(tag)));
      return figure(
        differenceChart(`${pair.b.label} against ${pair.a.label}, in points`, pair, [pair, ...main]),
      );
    }),
    note(
      'A hollow dot is a difference that may be chance, after Holm’s correction for the number of comparisons.',
    ),
  ];
}

const steadiness = ({ kind, rule, repeated }: StudiedKind): Content =>
  repeated.length > 0 && [
    heading('Reliability'),
    note(`A try passes with ${passRuleText(rule, kind)}.`),
    list(repeated.map(({ label, reliability }) => `${label}: ${reliabilitySentence(reliability)}`)),
    figure(worstAtChart(repeated)),
  ];

const lengthAndCost = ({ kind, profiles, comparable, lengthConstant }: StudiedKind): Content =>
  profiles.length > 0 && [
    heading('Length and cost'),
    table(lengthTable(profiles)),
    lengthConstant !== undefined && note(constantSentence(lengthConstant)),
    kind === 'rubric' && figure(lengthChart(profiles)),
    (['dollars', 'seconds'] as const).map((expense) => {
      const offers = offersOf(profiles, expense);
      return comparable && offers.length > 1 && figure(expenseChart(expense, offers));
    }),
  ];

const reference = ({ published }: StudiedKind): Content =>
  published && [
    heading(`Published ${published.benchmark} scores, for reference only`),
    paragraph(`${published.scores.map(([model, score]) => `${model} ${percent(score)}`).join(', ')}.`),
    list(
      published.runs.map(
        ({ label, differences }) => `${label}: ${differences.join('; ') || 'set up as published'}.`,
      ),
    ),
  ];

export const breakdowns = (study: Study): Markup[] =>
  study.kinds.map((each) =>
    section(
      study.kinds.length > 1 ? `Breakdowns: ${KINDS[each.kind].name.toLowerCase()}` : 'Breakdowns',
      scores(study, each),
      pairings(each),
      taskDetails(study.runs, each.kind),
      steadiness(each),
      lengthAndCost(each),
      reference(each),
    ),
  );
