import type { Connection, Model } from '../../domain/model';
import { connectionTo, type WholeWeights } from '../../domain/weights';
import { addWeights } from '../../providers/device/add';
import { find, record } from '../../providers/device/weights-cache';
import { openTestChannel } from '../privacy/gate';

type Speed = NonNullable<Model['speed']>;

const SENTENCE = 'The ward round starts at eight, and the clinic opens at nine. ';
const READING_SECONDS = 4;
const MOST_SENTENCES = 40;
const TOKENS_WRITTEN = 16;

/** Stores a model's files, as the command line gives them. */
export const connectionToFiles = async (files: File[]): Promise<Connection> =>
  connectionTo(await addWeights({ files }));

async function time(weights: WholeWeights): Promise<Speed> {
  const connection = connectionTo(weights);
  const settings = { maxTokens: TOKENS_WRITTEN };
  const channel = await openTestChannel({ id: weights.id, label: weights.name, connection, settings });
  const ask = async (text: string) => {
    // A prompt that the engine has seen before would not be read again.
    const content = `Note ${crypto.randomUUID().slice(0, 4)}. ${text}`;
    const outcome = await channel.send({ messages: [{ role: 'user', content }] });
    if (!outcome.ok) throw new Error(`${weights.name}: ${outcome.message}`);
    return outcome.value;
  };
  // The first call warms the engine up, and shows how much the second can be given to read.
  const { speed: rough, usage } = await ask(`Count to fifty. ${SENTENCE}`);
  const sentences = Math.min(MOST_SENTENCES, Math.ceil((READING_SECONDS * rough!.read) / usage!.input));
  const { speed } = await ask(`${SENTENCE.repeat(sentences)}Tell a long story about this hospital.`);
  // A reply of one token has no pace. Writing is never faster than reading.
  return { read: speed!.read, write: Math.min(speed!.write || rough!.write || Infinity, speed!.read) };
}

const timings = new Map<string, Promise<WholeWeights>>();

/** The weights with their speed on this computer, which is measured once. It throws if they cannot run. */
export async function timed(id: string, { again = false } = {}): Promise<WholeWeights> {
  const weights = await find(id);
  if (!weights)
    throw new Error('A model’s files are not stored in this browser. Add them again under Models.');
  if (weights.speed && !again) return weights;
  if (!timings.has(id)) {
    const timing = time(weights).then(async (speed) => {
      // They may have been deleted meanwhile.
      if (await find(id)) await record({ ...weights, speed });
      return { ...weights, speed };
    });
    timings.set(
      id,
      timing.finally(() => timings.delete(id)),
    );
  }
  return timings.get(id)!;
}

/** A model on this device is timed if need be, since no usual pace would be near the truth. */
export async function speedOf({ connection, speed }: Model): Promise<Speed | undefined> {
  return connection.url ? speed : (await timed(connection.options?.weights ?? '')).speed;
}
