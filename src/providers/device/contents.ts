import * as v from 'valibot';
import { CONFIG, INDEX, LIBRARY } from './weights-cache';
import type { Source } from './sources';

/** The files that make up a model. */
export interface Contents {
  files: string[];
  /** Of those files whose size the model itself states. */
  sizes: Map<string, number>;
  /** The same for two tries at the same files, so that the second takes over what the first left. */
  signature: string;
}

const Config = v.looseObject({ tokenizer_files: v.array(v.string()), context_window_size: v.number() });
const Index = v.looseObject({
  records: v.array(
    v.looseObject({ dataPath: v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)), nbytes: v.number() }),
  ),
});

async function readJson<T>(source: Source, file: string, schema: v.GenericSchema<T>): Promise<T> {
  const json = await new Response((await source.open(file)).body).json().catch(() => undefined);
  if (!v.is(schema, json)) throw new Error(`${file} is not that of a WebLLM model.`);
  return json;
}

export async function contentsOf(source: Source): Promise<Contents> {
  if (source.engine === 'wllama')
    return { files: source.parts, sizes: new Map(), signature: JSON.stringify(source.parts) };
  const config = await readJson(source, CONFIG, Config);
  const index = await readJson(source, INDEX, Index);
  const tokenizer = ['tokenizer.json', 'tokenizer.model'].find((file) =>
    config.tokenizer_files.includes(file),
  );
  if (!tokenizer) throw new Error(`${CONFIG} names no tokenizer that WebLLM can use.`);
  const sizes = new Map(index.records.map(({ dataPath, nbytes }) => [dataPath, nbytes]));
  return {
    files: [CONFIG, INDEX, LIBRARY, tokenizer, ...sizes.keys()],
    sizes,
    // The index holds a checksum of each shard.
    signature: JSON.stringify([source.name, config, index]),
  };
}
