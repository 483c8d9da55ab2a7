import { markText } from '../../domain/plan/plan';
import type { RunSpec } from '../../domain/run';
import { readPlan } from '../../formats/plan';
import { prospects } from './read';
import { fixPlan } from './store';

/** Makes a file the case set's plan, and warns of each mark that the run's cases are too few to meet. */
export async function fixPlanFile(setId: string, text: string, spec?: RunSpec): Promise<string[]> {
  await fixPlan(setId, readPlan(text), 'Another plan file was given on the command line.');
  const { needs } = (await prospects(setId, spec))!;
  return needs
    .filter(({ fit }) => fit === 'too-few' || fit === 'review')
    .map(({ mark, text }) => `${markText(mark)}. ${text}`);
}
