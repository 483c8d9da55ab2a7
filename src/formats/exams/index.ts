import type { Format } from '../../domain/format';
import { healthSearchQa, liveQa, medicationQa } from './long-form';
import { medCalc } from './medcalc';
import { medMcqa } from './medmcqa';
import { medQa } from './medqa';
import { medsOutputs, medsTask } from './meds-bench';
import { medXpertQa } from './medxpertqa';
import { mmlu } from './mmlu';
import { pubMedQa } from './pubmedqa';
import { taskSheet } from './sheet';

/** Publishers' layouts come before the hospital's own, which would accept some of them. */
export const examFormats: Format[] = [
  medQa,
  medMcqa,
  medXpertQa,
  pubMedQa,
  mmlu,
  medCalc,
  medsTask,
  medsOutputs,
  liveQa,
  medicationQa,
  taskSheet,
  healthSearchQa,
];
