/** MedS-Bench's task numbers: its eleven families, and multiple choice. Tasks 42 and 100 are free text. */
const FAMILIES = {
  'multiple choice': [4, 5, 6, 8, 9, 57, 58, 59, 60, 61, 122, 123, 129],
  'information extraction': [1, 2, 3, 29, 74],
  diagnosis: [130],
  'treatment planning': [131],
  'outcome prediction': [117, 118, 119],
  'text classification': [106],
  entities: [125, 126, 127, 128],
  explanation: [18, 46, 50],
  rationale: [51, 52, 53, 54, 55, 56],
  summary: [78, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 110, 112, 114],
  inference: [41, 42],
  'fact check': [12, 16, 100],
};

export type MedsFamily = keyof typeof FAMILIES;

export const medsFamilyOf = (task: number): MedsFamily | undefined =>
  (Object.keys(FAMILIES) as MedsFamily[]).find((family) => FAMILIES[family].includes(task));

/** The labels of task 106. */
export const HALLMARKS = [
  'sustaining proliferative signaling',
  'evading growth suppressors',
  'resisting cell death',
  'enabling replicative immortality',
  'inducing angiogenesis',
  'activating invasion and metastasis',
  'genomic instability and mutation',
  'tumor promoting inflammation',
  'cellular energetics',
  'avoiding immune destruction',
];
