import type { CaseBase } from './case';

/** A question with no key, for human review. */
export interface OpenCase extends CaseBase {
  kind: 'open';
  reference?: string;
}

/** Every kind of case but the rubric. */
export type TaskCase = OpenCase;

/** How a task is put to the candidate. It is frozen with the run. */
export interface PromptStyle {
  style: 'direct' | 'reasoned';
}

/** What a task's scorer keeps of one answer, for figures that pool over cases. */
export type TaskDetail = Record<string, never>;
