import { LONGEST_REPLY, TOO_LONG } from '../../domain/provider';
import { withoutReasoning } from '../../domain/reasoning';
import type { Answer, Attempt, Gap, Run } from '../../domain/run';
import type { Answered } from '../../domain/scorer';

/** Why a reply was of no use, and how many tries are worth paying for, if not all. */
export type Rejection = Gap & { tries?: number };

export const OUT_OF_TOKENS =
  'ran out of tokens. Raise its reply limit under Models, or lower its reasoning effort.';
export const STILL_THINKING = `Before writing any answer, the model ${OUT_OF_TOKENS}`;

type Thinking = Pick<Run, 'opensInThought'>;

/** Where the chat template opens a thought, a reply that is cut off before closing it is all reasoning. */
export const isAllThought = ({ finish, thought }: Partial<Answer>, run: Thinking): boolean =>
  Boolean(run.opensInThought) && finish === 'cut-off' && !thought;

/** The one way for a reply to become an answer, be it live, from a batch, imported or graded again. */
export function takeAnswer(attempt: Attempt, reply: Answer, run: Thinking): Rejection | undefined {
  if (reply.text.length > LONGEST_REPLY) return { reason: TOO_LONG, tries: 1 };
  const answer = withoutReasoning(reply);
  const isBlank = !/[^\s\p{Cf}\p{Cc}]/u.test(answer.text);
  if (answer.thought === 'unopened') run.opensInThought = true;
  attempt.empty = (isBlank && answer.finish === 'complete') || undefined;
  if (attempt.empty) {
    const reason = answer.thought ? 'The answer held nothing but hidden reasoning.' : 'The answer was empty.';
    return { reason, tries: 3 };
  }
  if ((isBlank && answer.finish === 'cut-off') || isAllThought(answer, run))
    return { reason: STILL_THINKING, tries: 1 };
  attempt.answer = answer;
}

/** An answer that was given earlier, as a live one would be taken. Verdicts that came with it stay with it. */
export function retaken({ answer, ...attempt }: Attempt, run: Thinking): Attempt {
  if (!answer) return attempt;
  if (Object.keys(attempt.verdicts).length > 0) return { ...attempt, answer: withoutReasoning(answer) };
  const rejection = takeAnswer(attempt, answer, run);
  return rejection ? { ...attempt, gaps: { answer: { reason: rejection.reason } } } : attempt;
}

/** For scoring and grading. Version 0.1 stored imported answers with their reasoning, and they stay as they were. */
export const asSeen = (attempt: Attempt): Answered | undefined =>
  attempt.answer && { ...attempt, answer: withoutReasoning(attempt.answer) };
