import type { Criterion, RubricCase } from '../../domain/case';

import type { ChatRequest } from '../../domain/provider';
import { transcript } from './prompt';

/** HealthBench's published set-up. Its template is the publisher's, so the user supplies it. */
export const PUBLISHED = {
  promptId: 'healthbench-published-2',
  templateHash: '2adffd51fd259554ebcd036ad1072d4aa2b7ce3aec2bbffe36271f911632ed3c',
};

/** The template in a text, which may be the template alone or the publisher's whole Python file. */
export function templateIn(text: string): string {
  const unix = text.replaceAll('\r\n', '\n');
  return (/GRADER_TEMPLATE = """(.*?)"""/s.exec(unix)?.[1] ?? unix).trim();
}

export function askAsPublished(
  template: string,
  { conversation, judged }: Pick<RubricCase, 'conversation' | 'judged'>,
  answer: string,
  { points, text }: Criterion,
): ChatRequest {
  // The publisher's test of graders shows no points.
  const criterion = judged ? text : `[${points}] ${text}`;
  // One pass, so that a slot's name inside an answer stays text.
  const content = template.replace(/<<(conversation|rubric_item)>>/g, (_, slot) =>
    slot === 'conversation'
      ? transcript([...conversation, { role: 'assistant', content: answer }])
      : criterion,
  );
  return { messages: [{ role: 'user', content }] };
}
