import type { CaseSet } from '../../domain/case';
import type { Run } from '../../domain/run';
import type { Estimate } from '../../domain/scorer';
import { caseScores } from '../../stats/case-scores';
import { ALPHA, clip, meanEstimate } from '../../stats/intervals';
import { pairedTest } from '../../stats/paired';
import { type ProbeLink, probeLinks } from '../../storage/collections/cases';
import { write } from '../../storage/store';
import { addCaseSet } from '../cases/add';
import { casesOf, get as getSet, list as allSets } from '../cases/store';
import { marksOf } from '../runs/marks';
import { latestRuns } from './latest';
import { withHiddenOption, withShuffledOptions } from './probe-cases';

const PROBES = {
  shuffled: { suffix: 'options shuffled', make: withShuffledOptions },
  hidden: { suffix: 'one option hidden', make: withHiddenOption },
};

export type Probe = keyof typeof PROBES;

async function linkOf(versionId: string, probe: Probe): Promise<ProbeLink | undefined> {
  const link = await probeLinks.get(versionId, probe);
  return (await allSets()).some(({ id }) => id === link?.setId) ? link : undefined;
}

export async function probeSetIds(sets: CaseSet[]): Promise<Set<string>> {
  const all = await Promise.all(sets.flatMap(({ versions }) => versions.map(({ id }) => probeLinks.all(id))));
  return new Set(all.flat().map(({ setId }) => setId));
}

/** The id of the probe's case set, which is made on first use and is as private as its source. */
export async function makeProbe(setId: string, versionId: string, probe: Probe): Promise<string> {
  const made = await linkOf(versionId, probe);
  if (made) return made.setId;
  const source = await getSet(setId);
  const { suffix, make } = PROBES[probe];
  const all = (await casesOf(versionId)).map(
    (item, position) => item.kind === 'choice' && make(item, position + 1),
  );
  const cases = all.flatMap((item) => item || []);
  if (cases.length === 0) throw new Error('No question in this case set has options that suit this probe.');
  const set = await addCaseSet({ name: `${source.name}, ${suffix}`, private: source.private }, { cases });
  const origins = [...all.keys()].filter((position) => all[position]);
  await write([probeLinks.put(versionId, probe, { setId: set.id, versionId: set.versions[0]!.id, origins })]);
  return set.id;
}

export interface ProbeResult {
  runId: string;
  label: string;
  /** For shuffled options, the change in accuracy; for a hidden one, the share that was reproduced. */
  estimate?: Estimate;
  /** Accuracy fell by more than chance explains. */
  fell?: boolean;
  /** Why there is no estimate. */
  lacks?: string;
}

const setUpOf = ({ candidate, prompt }: Run): string =>
  JSON.stringify([candidate?.connection, candidate?.settings, prompt?.style ?? 'direct', prompt?.template]);

async function change(
  probed: Run,
  original: Run | undefined,
  { origins }: ProbeLink,
): Promise<Partial<ProbeResult>> {
  if (!original) return { lacks: 'Run this model on the original cases too.' };
  if (setUpOf(original) !== setUpOf(probed))
    return { lacks: 'Its run on the original cases had other settings or another prompt.' };
  const before = new Map(caseScores(await marksOf(original)).map(({ position, score }) => [position, score]));
  const after = caseScores(await marksOf(probed)).filter(({ position }) => before.has(origins[position]!));
  if (after.length === 0) return { lacks: 'Its two runs share no scored case.' };
  const { difference, p } = pairedTest(
    after.map(({ position }) => before.get(origins[position]!)!),
    after.map(({ score }) => score),
  );
  const within = (bound: number | null) => bound && clip(bound, -1, 1);
  const estimate = { ...difference, low: within(difference.low), high: within(difference.high) };
  return { estimate, fell: difference.value < 0 && p < ALPHA };
}

export async function probeResults(
  versionId: string,
  probe: Probe,
  originals: Run[],
): Promise<ProbeResult[]> {
  const link = await linkOf(versionId, probe);
  if (!link) return [];
  const runs = await latestRuns((run) => run.versionId === link.versionId);
  const results = runs.map(async (run) => ({
    runId: run.id,
    label: run.label,
    ...(probe === 'shuffled'
      ? await change(
          run,
          originals.find(({ label }) => label === run.label),
          link,
        )
      : { estimate: meanEstimate(caseScores(await marksOf(run)).map(({ score }) => score)) }),
  }));
  return Promise.all(results);
}
