import { isGraded } from '../../domain/analysis/likeness';
import { type Markup, paragraph, section } from './markup';
import type { Study } from './study';

export function trust({ kinds }: Study): Markup {
  const graded = kinds.some(({ kind }) => isGraded(kind));
  return section(
    'How far the grader can be trusted',
    paragraph(
      graded
        ? 'Clinicians have not checked the grader.'
        : 'No grader was needed: each answer was checked against a key.',
    ),
  );
}
