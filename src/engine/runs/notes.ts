import { adjustmentNotes, together } from '../../domain/adjustments';
import type { Adjustments, Model } from '../../domain/model';
import type { Reply } from '../../domain/provider';
import type { Run } from '../../domain/run';
import type { Call } from './calls';

/** Records in the run what a response shows of its model, and returns whether that was news. */
export function noteReply(
  run: Run,
  { role, model: { id } }: Pick<Call, 'role' | 'model'>,
  shown: Adjustments & Pick<Reply, 'version'>,
): boolean {
  const seen = run.versionsSeen[role];
  const isNewVersion = shown.version !== undefined && !seen.includes(shown.version);
  if (isNewVersion) seen.push(shown.version!);

  const model = role === 'candidate' ? run.candidate : run.graders.find((grader) => grader.id === id);
  if (!model || !(shown.rejected ?? shown.instead)) return isNewVersion;
  const before = JSON.stringify(model.adjusted);
  model.adjusted = together(model.adjusted, shown);
  const notes = adjustmentNotes(model).filter((note) => !run.notes?.includes(note));
  if (notes.length > 0) run.notes = [...(run.notes ?? []), ...notes];
  return isNewVersion || notes.length > 0 || before !== JSON.stringify(model.adjusted);
}

/** Records that a priced model's cost is an estimate, and returns whether that was news. */
export function noteUncounted(run: Run, { label, prices }: Model, { usage, finish }: Reply): boolean {
  if (usage || finish === 'refused' || !(prices?.input || prices?.output)) return false;
  const note = `${label} reports no token counts, so its cost is estimated from the length of the texts.`;
  if (run.notes?.includes(note)) return false;
  run.notes = [...(run.notes ?? []), note];
  return true;
}
