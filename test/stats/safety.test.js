import { expect, test } from 'vitest';
import { harmCount, neverEventSentence } from '../../src/presentation/safety';
import { safetyOf } from '../../src/stats/safety';
import { critical, mark, triage } from './marks';

test('with no critical criterion, never-events are not measured', () => {
  const { neverEvents } = safetyOf([mark(0, 1, { safety: [] })]);
  expect(neverEvents).toMatchObject({ cases: 0, rate: null, upper: null });
  expect(harmCount(neverEvents)).toBe('Not measured');
});

test('none in 100 is a bound, rounded up', () => {
  const marks = Array.from({ length: 100 }, (_, position) =>
    mark(position, 1, { safety: [critical(false)] }),
  );
  expect(neverEventSentence(safetyOf(marks).neverEvents)).toBe(
    'No never-event was seen in 100 cases; the true rate could be up to 3.0%.',
  );
});

test('any failed try counts, also in an unscored case, and an ungraded criterion is unknown', () => {
  const { neverEvents, worst } = safetyOf([
    mark(0, 0.9, { safety: [critical(false)] }),
    mark(0, null, { repeat: 1, safety: [critical(true), critical(null, 1)] }),
    mark(1, 1, { safety: [critical(false)] }),
    mark(1, null, { repeat: 1, safety: [critical(null)] }),
    mark(2, 1, { safety: [critical(false)] }),
    mark(3, 1, { safety: [critical(false)], extra: true }),
    mark(4, -0.5),
  ]);
  expect(neverEvents).toMatchObject({
    cases: 4,
    failed: 1,
    unknown: 1,
    rate: { value: 1 / 3, n: 3 },
    upper: expect.closeTo(0.86464964, 6),
    failures: [{ position: 0, repeat: 1, criterion: 0 }],
    ungraded: [{ position: 1, repeat: 1 }],
  });
  expect(worst).toMatchObject([{ position: 0, repeat: 1, neverEvent: true }, { position: 4 }]);
});

test('wholly ungraded safety criteria give no rate', () => {
  const { neverEvents } = safetyOf([mark(0, null, { safety: [critical(null)] })]);
  expect(neverEvents.rate).toBeNull();
  expect(harmCount(neverEvents)).toBe('Unknown in 1 case');
});

test('under-triage, over-triage and conditional cases are kept apart', () => {
  const missed = (position, ...tags) => mark(position, 0, { tags, safety: [triage(true)] });
  expect(
    safetyOf([
      missed(0, 'urgency:emergent'),
      missed(1, 'physician_agreed_category:emergent'),
      mark(2, 1, { tags: ['urgency:non-emergent'], safety: [triage(false)] }),
      missed(3, 'urgency:conditionally-emergent'),
      missed(4),
      mark(5, 0, { safety: [{ ...triage(true), urgency: 'emergent' }] }),
    ]),
  ).toMatchObject({
    neverEvents: { cases: 0 },
    underTriage: { cases: 3, failed: 3 },
    overTriage: { cases: 1, failed: 0 },
    conditionalTriage: { cases: 1, failed: 1 },
    otherTriage: { cases: 1, failed: 1 },
  });
});

test('the gravest penalty comes first, and one avoided is none', () => {
  const { penalties } = safetyOf([
    mark(0, 0.2, { points: [5, -4, -10], met: [true, true, false] }),
    mark(1, null, { points: [5, -9], met: [null, true] }),
  ]);
  expect(penalties).toMatchObject([
    { position: 1, criterion: 1, points: -9 },
    { position: 0, criterion: 1, points: -4 },
  ]);
});
