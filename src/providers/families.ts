import type { Adjustments, ModelSettings } from '../domain/model';

/** 3.7 is 307, so that 3.10 comes after it. */
function generation(family: string, name: string): number | undefined {
  const [, major, minor = 0] =
    new RegExp(`(?:^|[/:])${family}-(\\d)(?:\\.(\\d+))?(?![\\d.])`, 'i').exec(name) ?? [];
  return major ? Number(major) * 100 + Number(minor) : undefined;
}

const isOSeries = (name: string): boolean => /(^|[/:])o\d(-|$)/.test(name);

/** Gemini takes these settings with no error and then ignores them, by whichever API it is reached. */
export function ignoredBy(name: string, { temperature, reasoning }: ModelSettings): Adjustments {
  const gemini = generation('gemini', name) ?? 0;
  const hasFixedSampling = gemini >= 306 || (gemini === 305 && name.includes('flash-lite'));
  return {
    ...(hasFixedSampling && temperature !== undefined && { rejected: ['temperature'] }),
    ...(gemini >= 307 && reasoning === 'off' && { instead: { reasoning: 'low' } }),
  };
}

/** What OpenAI's models turn down. A live call is told so at once, but a batch would take a day to fail. */
export function rejectedBy(name: string, { temperature, reasoning }: ModelSettings): Adjustments {
  const gpt = generation('gpt', name);
  if (gpt === undefined && !isOSeries(name)) return {};
  const reasons = gpt === undefined || (gpt >= 500 && !name.includes('gpt-5-chat'));
  const canStop = gpt !== undefined && gpt > 500;
  const isWarm = !reasons || (canStop && gpt < 600 && reasoning === 'off');
  const takesEffort = reasons && (canStop || reasoning !== 'off');
  return {
    rejected: [
      ...(temperature !== undefined && !isWarm ? ['temperature'] : []),
      ...(reasoning && !takesEffort ? ['reasoning'] : []),
    ],
  };
}

/** OpenAI charges for cache writes from GPT-5.6. Undefined if the name does not tell, as a deployment's need not. */
export function paysForCacheWrites(name: string): boolean | undefined {
  const gpt = isOSeries(name) ? 0 : generation('gpt', name);
  return gpt === undefined ? undefined : gpt >= 506;
}
