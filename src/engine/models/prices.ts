import { type Connection, isLocal, type Model, type Prices } from '../../domain/model';

const SELLERS: Record<string, string> = {
  openai: 'openai',
  azure: 'azure',
  anthropic: 'anthropic',
  gemini: 'google',
  openrouter: 'openrouter',
};

/**
 * List prices from the table that is bundled with the app, at the rate for prompts of ordinary length.
 * `version` is what the API calls the model, which says more than the name of an Azure deployment.
 */
export async function pricesFor(
  { provider, url, name }: Connection,
  version?: string,
): Promise<Prices | undefined> {
  const seller = SELLERS[provider];
  if (!name || !(seller || url.startsWith('https:'))) return undefined;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const listed = (model: string) =>
    calcPrice({}, model, seller ? { providerId: seller } : { providerApiUrl: url })?.model_price;
  const price = (version ? listed(version) : undefined) ?? listed(name);
  const [input, output, cachedInput = input, cacheWrite] = ['input', 'output', 'cache_read', 'cache_write']
    .map((kind) => price?.[`${kind}_mtok`])
    .map((rate) => (typeof rate === 'object' ? rate.base : rate));
  if (input === undefined || output === undefined) return undefined;
  return { input, output, cachedInput: cachedInput!, cacheWrite };
}

export const listPrices = async (model: Model): Promise<Prices | undefined> =>
  isLocal(model) ? { input: 0, cachedInput: 0, output: 0 } : pricesFor(model.connection, model.version);
