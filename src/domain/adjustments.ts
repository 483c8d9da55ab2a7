import type { Adjustments, Model, ModelSettings } from './model';
import { count } from './words';

const NAMES = {
  temperature: 'a temperature',
  reasoning: 'this reasoning effort',
  maxTokens: 'this reply limit',
  contextTokens: 'a context size',
};

export type Tunable = keyof typeof NAMES;

export const TUNABLES = Object.keys(NAMES) as Tunable[];

/** All of them at once. Empty parts are left out, as these are stored with every answer. */
export function together(...all: (Adjustments | undefined)[]): Adjustments {
  const rejected = [...new Set(all.flatMap((each) => each?.rejected ?? []))];
  const instead = Object.assign({}, ...all.map((each) => each?.instead));
  return { ...(rejected.length > 0 && { rejected }), ...(Object.keys(instead).length > 0 && { instead }) };
}

type Adjusted = Pick<Model, 'settings' | 'adjusted'>;

/** The settings that a model really ran with. */
export function appliedSettings({ settings, adjusted }: Adjusted): ModelSettings {
  const applied = { ...settings, ...adjusted?.instead };
  for (const name of TUNABLES) if (adjusted?.rejected?.includes(name)) delete applied[name];
  return applied;
}

/** The settings that were asked for, and not applied as they stand. */
export function unapplied(model: Adjusted): Tunable[] {
  const applied = appliedSettings(model);
  return TUNABLES.filter((name) => ![undefined, applied[name]].includes(model.settings[name]));
}

/** A sentence for each of them. */
export function adjustmentNotes(model: Adjusted & Pick<Model, 'label'>): string[] {
  const applied = appliedSettings(model);
  return unapplied(model).map((name) => {
    const value = applied[name];
    const nearest = typeof value === 'number' ? `its most, ${count(value, 'token')}` : `its least, ${value}`;
    const outcome = value === undefined ? 'that setting was not applied' : `Locum asked for ${nearest}`;
    return `${model.label} does not accept ${NAMES[name]}, so ${outcome}.`;
  });
}
