import type { Scorer } from '../../domain/scorer';
import type { OpenCase } from '../../domain/task';
import { choice, label, multilabel } from './choice';
import { entities } from './entities';
import { extraction } from './extraction';
import { jury } from './jury';
import { number } from './number';
import { overlap } from './overlap';
import { ask } from './prompt';
import { withPublished } from './published';

const open: Scorer<OpenCase> = { ask, judge: () => ({ score: null }) };

export const taskScorers = {
  choice: withPublished(choice),
  label: withPublished(label),
  multilabel: withPublished(multilabel),
  entities: withPublished(entities),
  extraction: withPublished(extraction),
  number,
  overlap: withPublished(overlap),
  jury,
  open,
};
