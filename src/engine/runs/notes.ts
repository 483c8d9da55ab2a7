import type { Reply } from '../../domain/provider';
import type { Run } from '../../domain/run';
import type { Call } from './calls';

const SETTINGS: Record<string, string> = { temperature: 'temperature', reasoning: 'reasoning effort' };

/** Records in the run what a reply shows of its model, and returns whether that was news. */
export function noteReply(run: Run, { role, model }: Call, { version, rejected = [] }: Reply): boolean {
  const seen = run.versionsSeen[role];
  const isNewVersion = version !== undefined && !seen.includes(version);
  if (isNewVersion) seen.push(version);
  const notes = rejected
    .filter((name) => SETTINGS[name] && model.settings[name as 'temperature'] !== undefined)
    .map((name) => `${model.label} does not accept a ${SETTINGS[name]}, so that setting was not applied.`)
    .filter((note) => !run.notes?.includes(note));
  if (notes.length > 0) run.notes = [...(run.notes ?? []), ...notes];
  return isNewVersion || notes.length > 0;
}
