import type { Run } from '../domain/run';

/** The first match counts: many open models carry another maker's name after their own. */
const FAMILIES: [string, RegExp][] = [
  ['DeepSeek', /deepseek/],
  ['Claude', /claude/],
  ['Gemini and Gemma', /gemini|gemma|palm/],
  ['Llama', /(?<!o)llama(?!.?cpp)|meditron/],
  ['Qwen', /qwen|qwq/],
  ['Mistral', /[ai]stral|mixtral/],
  ['Phi', /\bphi(\b|\d)/],
  ['Grok', /\bgrok/],
  ['Kimi', /\bkimi/],
  ['GLM', /glm\b|\bglm/],
  ['Nova', /\bnova-/],
  ['Command', /\bcommand-[ar]/],
  ['GPT', /\b(chat)?gpt(?!q)|\bo[134]\b/],
];

function familyOf(names: string[]): string | undefined {
  const text = names.join(' ').toLowerCase().replaceAll('_', '-');
  return FAMILIES.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Whether a grader of this run judged its own model, or else which family they share. Only names can tell. */
export function selfGrading({
  label,
  candidate,
  graders,
  importedGrader,
  versionsSeen,
}: Omit<Run, 'positions'>): { family?: string } | undefined {
  const own = [candidate?.connection.name ?? label, ...versionsSeen.candidate].filter(Boolean);
  const judges = [
    ...graders.map(({ connection }) => connection.name),
    ...versionsSeen.grader,
    importedGrader ?? '',
  ];
  const family = familyOf([...own, label]);
  if (judges.some((judge) => own.includes(judge))) return {};
  return family && judges.some((judge) => familyOf([judge]) === family) ? { family } : undefined;
}
