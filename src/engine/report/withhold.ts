import type { Caution } from '../../domain/caution';
import type { Estimate } from '../../domain/scorer';
import { tagGroup } from '../../domain/words';
import type { StudiedKind, StudiedRun, Study } from '../../reports/html/study';

/** Any column of a sheet can become a tag, and a value that few cases share may name a patient. */
const FEWEST_SHARING = 5;
const KNOWN_GROUPS = ['theme', 'axis', 'urgency'];

const isSafeTag = (tag: string, { n }: Estimate): boolean =>
  n >= FEWEST_SHARING || KNOWN_GROUPS.includes(tagGroup(tag));

const runWithout = ({ run, figures, worst, severe, tasks, ...rest }: StudiedRun): StudiedRun => ({
  ...rest,
  run: { ...run, cause: undefined, prompt: run.prompt && { ...run.prompt, examples: undefined } },
  figures: {
    ...figures,
    // A server's error may repeat what it was sent.
    reasons: [],
    kinds: figures.kinds.map((own) => ({ ...own, tags: own.tags.filter((entry) => isSafeTag(...entry)) })),
  },
  severe: severe && { ...severe, cases: severe.cases.map((each) => ({ ...each, caseId: '', title: '' })) },
  tasks: tasks.filter(({ quotes }) => !quotes),
  worst: worst.map(({ text, ...figures }) => figures),
});

const kindWithout = ({ pairs, differences, repeated, ...rest }: StudiedKind): StudiedKind => ({
  ...rest,
  pairs: pairs.map((pair) => ({
    ...pair,
    breakdown: pair.breakdown.filter(({ tag, difference }) => isSafeTag(tag, difference)),
  })),
  differences: differences.map((each) =>
    each.code === 'examples' ? { ...each, values: each.values.map(() => 'Left out') } : each,
  ),
  repeated: repeated.map((each) => ({ ...each, reliability: { ...each.reliability, unsteady: [] } })),
});

function cautionWithout(caution: Caution): Caution {
  if (caution.code === 'unscored') return { ...caution, reasons: [] };
  return caution.code === 'unfinished' ? { ...caution, cause: undefined } : caution;
}

/** The study less the cases' text, and all that quotes it. */
export const withoutText = (study: Study): Study => ({
  ...study,
  withText: false,
  runs: study.runs.map(runWithout),
  kinds: study.kinds.map(kindWithout),
  cautions: study.cautions.map(cautionWithout),
});
