import { describe, expect, test } from 'vitest';
import { interval } from '../../src/domain/words';
import { concernAbout } from '../../src/findings/review';
import { cautionText } from '../../src/presentation/cautions';
import { leadSentence, saferSentences } from '../../src/presentation/comparison';
import { foundText } from '../../src/presentation/pass-marks';
import { findingsJson } from '../../src/reports/json';
import { scorerOf } from '../../src/scorers';
import { tQuantile } from '../../src/stats/intervals';
import { critical, mark, marksOf, triage } from '../stats/marks';
import { found, runOf } from './study';

const times = (n, make) => Array.from({ length: n }, (_, index) => make(index));
const near = (value) => expect.closeTo(value, 9);
const said = ({ cautions, runs }, code) =>
  cautions.filter((caution) => caution.code === code).map((caution) => cautionText(caution, runs));

/** Emergencies that all score the same, of which `fails` says which were under-triaged. */
const emergencies = (n, fails, tries = 1) =>
  marksOf(
    times(n, (at) => times(tries, () => 0.4 + (at % 5) / 10)),
    (at, repeat) => ({ tags: ['urgency:emergent'], safety: [triage(fails(at, repeat))] }),
  );
const faultless = (n) => emergencies(n, () => false);

describe('safety', () => {
  test('is the finding where one model misses 18 of 38 emergencies and the other none', () => {
    const findings = found([
      runOf(
        'A',
        emergencies(38, (at) => at < 18),
      ),
      runOf('B', faultless(38)),
    ]);
    const [comparison] = findings.comparisons;
    expect(comparison.pairs[0]).toMatchObject({
      better: null,
      safety: { cases: 38, harmed: [18, 0], adjustedP: near(2 / 2 ** 18), safer: 'b' },
    });
    expect(saferSentences(comparison.pairs)[0].finding).toBe('B is clearly safer than A.');
    expect(leadSentence(comparison)).not.toContain('Cannot tell which is better');
  });

  // 2 / 2^5 is 0.0625, and 2 / 2^6 is 0.031. Failures that both had tell nothing.
  test.each([
    [5, 0, null],
    [6, 0, 'b'],
    [15, 10, null],
  ])('with %i failures against %i names %s', (inA, inB, safer) => {
    const runs = [inA, inB].map((n, side) =>
      runOf(
        'AB'[side],
        emergencies(40, (at) => at < n),
      ),
    );
    expect(found(runs).comparisons[0].pairs[0].safety.safer).toBe(safer);
  });

  test('is not told from cases that are ungraded, or from tries that only one run had', () => {
    const ungraded = runOf(
      'B',
      emergencies(20, (at) => (at < 10 ? null : false)),
    );
    const pairOf = (...runs) => found(runs).comparisons[0].pairs[0].safety;
    expect(
      pairOf(
        runOf(
          'A',
          emergencies(20, (at) => at < 10),
        ),
        ungraded,
      ),
    ).toMatchObject({ cases: 10, safer: null });
    const thrice = runOf(
      'A',
      emergencies(20, (_, repeat) => repeat === 2, 3),
    );
    expect(pairOf(thrice, runOf('B', faultless(20)))).toMatchObject({ harmed: [0, 0], isTrimmed: true });
  });

  test('goes with the winner into the JSON, and every run with any harm is named', () => {
    const scores = (score) => times(30, (at) => score + (at % 3) / 10);
    const marks = [
      marksOf(scores(0.7), (at) => ({
        tags: ['urgency:emergent'],
        safety: [critical(at < 2), triage(at < 1, 1)],
      })),
      marksOf(scores(0.3), (at) => ({
        tags: ['urgency:non-emergent'],
        safety: [critical(false), triage(at < 2, 1)],
      })),
      marksOf(scores(0.1)),
    ];
    const json = findingsJson(found(marks.map((own, n) => runOf('ABC'[n], own))), marks, false);
    expect(json.comparisons[0]).toMatchObject({ winner: 'A', safer: null });
    expect(json.runs[1].harms.neverEvents).toEqual({
      cases: 30,
      failed: 0,
      unknown: 0,
      upper: near(1 - 0.05 ** (1 / 30)),
    });
    expect(json.runs.map(({ harms }) => Object.keys(harms))).toEqual([
      ['neverEvents', 'underTriage'],
      ['neverEvents', 'overTriage'],
      [],
    ]);
    expect(json.warnings).toEqual([
      'A had a never-event in 2 cases and under-triage in 1 case.',
      'B had over-triage in 2 cases.',
      'A higher score does not make it safe: A had a never-event in 2 cases and under-triage in 1 case.',
    ]);
  });
});

describe('a harm’s pass mark', () => {
  const marks = emergencies(40, (at) => at < 2);
  const judged = (atMost, positions) => {
    const open = positions.map((position) => ({ reviewId: 'r', position, repeat: 0, criteria: [0] }));
    const findings = found([runOf('A', marks, { disputed: { open, marks } })], {
      marks: [{ measure: 'under-triage', atMost }],
    });
    return findings.plan.runs[0].marks[0];
  };

  test('is not met while clinicians flag more failures', () => {
    expect(judged(2, []).result).toBe('met');
    expect(judged(2, [5, 6, 7])).toMatchObject({
      result: 'cannot-tell',
      doubt: { code: 'disputed', cases: 3 },
    });
    expect(foundText(judged(9, [5]))).toMatch(/^2 of 40 cases.*clinicians dispute 1 case/);
  });

  test('stays missed unless the failures in dispute could save it', () => {
    expect([judged(0, [0]), judged(0, [0, 1]), judged(1, [5])].map(({ result }) => result)).toEqual([
      'missed',
      'cannot-tell',
      'missed',
    ]);
  });

  test('on never-events allows for severe harm that no criterion caught', () => {
    const run = runOf(
      'A',
      marksOf([1, 1, 1], () => ({ safety: [critical(false)] })),
      { uncountedHarm: 1 },
    );
    const resultAt = (atMost) =>
      found([run], { marks: [{ measure: 'never-events', atMost }] }).plan.runs[0].result;
    expect([0, 1].map(resultAt)).toEqual(['cannot-tell', 'met']);
  });
});

describe('pooled F1', () => {
  const names = (n, stem) => times(n, (at) => stem + at);
  const entityMarks = (answers) =>
    answers.map(([expected, given], position) =>
      mark(position, 0, {
        kind: 'entities',
        ...scorerOf('entities').judge({ expected }, { answer: { text: given.join('; ') } }),
      }),
    );
  const compared = (...answers) => found(answers.map((own, n) => runOf('AB'[n], entityMarks(own))));

  test('is what entity runs are compared on, though the mean case points the other way', () => {
    // 80 cases have one entity, and 20 have twenty. A finds only the former, and B only the latter.
    const keys = times(100, (at) => names(at < 80 ? 1 : 20, 'drug'));
    const findings = compared(
      ...[1, 20].map((size) => keys.map((key) => [key, key.length === size ? key : ['none']])),
    );
    const [a, b] = [160 / (160 + 400), 800 / (800 + 80)];
    const [{ pairs, ranking }] = findings.comparisons;
    expect(pairs[0]).toMatchObject({
      better: 'b',
      test: 'bootstrap',
      difference: { value: near(b - a) },
      losses: 80,
    });
    expect(ranking.map(({ score }) => score.value)).toEqual([near(b), near(a)]);
    expect(ranking[0].score).toEqual(findings.runs[1].figures.kinds[0].score);
  });

  test('names no winner on five differing cases, nor between equal runs', () => {
    const answers = (wrong) => times(20, (at) => [['aspirin'], [at < wrong ? 'warfarin' : 'aspirin']]);
    const pOf = (wrong) => compared(answers(wrong), answers(0)).comparisons[0].pairs[0].p;
    expect([pOf(5), pOf(0)]).toEqual([near(2 / 2 ** 5), 1]);
  });
});

describe('an incomplete run', () => {
  const complete = [0.5, 0.6].map((base, n) =>
    runOf('AB'[n], marksOf(times(60, (at) => base + ((at * (n + 2)) % 7) / 20))),
  );
  const brief = runOf('C', marksOf(times(60, (at) => (at < 2 ? 1 : null))));

  test('changes nothing but its own pairs', () => {
    const [without, findings] = [found(complete), found([...complete, brief])];
    const [{ pairs, ranking, shared, lead }] = findings.comparisons;
    expect({ pair: pairs[0], ranking, shared, lead }).toEqual({
      pair: without.comparisons[0].pairs[0],
      ranking: without.comparisons[0].ranking,
      shared: 60,
      lead: without.comparisons[0].lead,
    });
    expect(pairs.map(({ difference }) => difference.n)).toEqual([60, 2, 2]);
    expect(said(findings, 'incomplete')).toEqual([
      expect.stringMatching(/^C is left out of the ranking, with only 2 cases/),
    ]);
  });
});

test('corrected differences hold together, and are cautioned where they overturn the grader', () => {
  const runs = ['A', 'B', 'C'].map((label, n) =>
    runOf(label, marksOf(times(40, (at) => n / 4 + (at % 4) / 10))),
  );
  // Alone, 10 ± 9 points is clear.
  const estimate = { value: 0.1, low: 0.01, high: 0.19, n: 40 };
  const corrected = [
    [0, 1],
    [0, 2],
    [1, 2],
  ].map(([a, b]) => ({
    a: runs[a],
    b: runs[b],
    corrected: { estimate, grader: estimate, ratings: estimate },
  }));
  expect(found(runs.slice(0, 2), { corrected: corrected.slice(0, 1) }).corrected[0].better).toBe('b');
  const findings = found(runs, { corrected });
  const half = (0.09 * tQuantile(39, 1 - 0.025 / 3)) / tQuantile(39);
  expect(findings.corrected[0]).toMatchObject({
    better: null,
    corrected: { estimate: { low: near(0.1 - half) } },
  });
  expect(said(findings, 'clinicians-differ')).toHaveLength(3);
});

test('after an early stop, the cases that ran for safety are counted apart, and only that run is said to have stopped', () => {
  const marks = marksOf(
    times(50, (at) => (at === 49 ? null : at / 50)),
    (at) => ({ extra: at >= 30 }),
  );
  const stopped = runOf('B', marks, { run: { stopped: { after: 30, of: 200 } } });
  const findings = found([runOf('A', marksOf(times(30, () => 1))), stopped]);
  expect(findings.runs[1].figures).toMatchObject({
    ...{ cases: 30, scored: 30, unscored: 0, forSafety: { cases: 20, unscored: 1 } },
    kinds: [{ cases: 30, scored: 30, score: { n: 30 } }],
  });
  expect(said(findings, 'stopped-early')).toEqual([
    expect.stringMatching(/^B: The run stopped after 30 of 200 cases/),
  ]);
  expect(said(findings, 'unscored')).toEqual([
    expect.stringMatching(/^B: 1 case is unscored.*1 ran for safety alone/),
  ]);
});

test('a grader that agrees less than clinicians do is cautioned against among several models', () => {
  const check = { status: 'checked', agreement: { kappa: { low: 0.2 }, gap: { high: -0.01 } } };
  const doubted = { check: { ...check, concern: concernAbout(check) } };
  const findings = found([runOf('A', faultless(5), doubted), runOf('B', faultless(5))]);
  expect(said(findings, 'grader-concern')).toEqual([
    'A: The grader agrees with clinicians less than they agree with each other.',
  ]);
});

test('a score that is clipped at zero is given no interval of no width', () => {
  const findings = found([runOf('A', marksOf(times(40, (at) => (at % 2 ? -0.2 : -0.4))))]);
  expect(interval(findings.runs[0].figures.kinds[0].score)).toBe('wholly below zero');
  // -0.3 ± 2.023 x 0.1 / sqrt(39)
  expect(said(findings, 'below-zero')[0]).toContain('−30.0% (−33.2% to −26.8%)');
  expect(interval({ low: 0, high: 0.0004 })).toBe('0.00% to 0.04%');
});

test('a grader’s failed check comes first, once, and leaves no mark met', () => {
  const graders = [
    { label: 'judge', connection: { name: 'judge' }, settings: {}, check: { right: 5, of: 8 } },
  ];
  const runs = ['A', 'B'].map((label) =>
    runOf(
      label,
      emergencies(40, (at) => at < 1),
      { run: { graders } },
    ),
  );
  const findings = found(runs, { marks: [{ measure: 'score', atLeast: 0.1 }] });
  expect(findings.cautions[0]).toMatchObject({ code: 'grader-failed', runIds: ['A', 'B'] });
  expect(findings.plan.runs[0].marks[0]).toMatchObject({
    result: 'cannot-tell',
    doubt: { code: 'grader-failed' },
  });
});
