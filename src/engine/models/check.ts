import { failedCheck } from '../../domain/analysis/grader-doubts';
import { type Model, withSystemPrompt } from '../../domain/model';
import { type ChatRequest, GREETING, type Reply } from '../../domain/provider';
import { askOne, material } from '../../scorers/rubric/prompt';
import { readVerdict } from '../../scorers/rubric/verdict';
import { speedOf } from '../device/weights';
import { openTestChannel } from '../privacy/gate';
import { ask } from '../runs/ask';
import { noteFailedCheck } from '../runs/failed-check';
import { tokensIn } from '../runs/usage';
import { CHECK_ITEMS } from './check-items';
import { get, save } from './store';
import { beginTrial } from './trial';

export interface CheckedItem {
  answer: string;
  criterion: string;
  expected: boolean;
  /** Null if the reply held no readable verdict. */
  met: boolean | null;
  reason: string;
}

export interface Checked {
  items: CheckedItem[];
  check: NonNullable<Model['check']>;
  secondsEach: number;
  /** Tokens a second. */
  speed: { read: number; write: number };
}

interface Sample {
  reply: Reply;
  seconds: number;
  /** Prompt tokens that came from no cache. */
  read: number;
  written: number;
}

type OnProgress = (done: number, total: number) => void;

const FILLER = 'The clinic opens at eight, and the pharmacy is on the ground floor. ';

const sum = (samples: Sample[], name: 'seconds' | 'written'): number =>
  samples.reduce((total, sample) => total + sample[name], 0);

/** A call that fails is no wrong verdict, so it ends the check. */
async function sampler(model: Model): Promise<(request: ChatRequest) => Promise<Sample>> {
  const signal = beginTrial(model);
  const channel = await openTestChannel(model);
  return async (request) => {
    const reply = await ask(
      model,
      channel,
      { ...request, messages: withSystemPrompt(request.messages, model) },
      signal,
    );
    const { input = tokensIn(request), cachedInput = 0, output = reply.text.length / 4 } = reply.usage ?? {};
    return { reply, seconds: reply.seconds!, read: input - cachedInput, written: output };
  };
}

/** Reading is timed on a long prompt that no cache holds. Writing includes each call's fixed delay, as a run will. */
async function remoteSpeed(
  sampleOf: (request: ChatRequest) => Promise<Sample>,
  samples: Sample[],
): Promise<Checked['speed']> {
  const content = `${crypto.randomUUID()}\n${FILLER.repeat(50)}\n${GREETING.messages[0]!.content}`;
  const long = await sampleOf({ messages: [{ role: 'user', content }], isBrief: true });
  // The first verdict also paid for reading the instructions.
  const warm = samples.slice(1);
  const write = Math.max(1, sum(warm, 'written')) / sum(warm, 'seconds');
  const reading = Math.max(long.seconds - long.written / write, long.seconds / 10);
  return { read: Math.max(1, long.read) / reading, write };
}

/** Has a stored model grade plain items with known verdicts, by the prompt that runs use, and records how it did. */
export async function check(id: string, onProgress: OnProgress): Promise<Checked> {
  const model = await get(id);
  const checked = await checkModel(model, onProgress);
  const now = await get(id);
  if (JSON.stringify(now) === JSON.stringify(model))
    await save({ ...model, speed: checked.speed, check: checked.check });
  return checked;
}

/** A failure is also recorded in the runs that the model has graded. */
export async function checkModel(model: Model, onProgress?: OnProgress): Promise<Checked> {
  const sampleOf = await sampler(model);
  const items: CheckedItem[] = [];
  const samples: Sample[] = [];
  for (const [index, { question, answer, met, unmet }] of CHECK_ITEMS.entries()) {
    const shared = material([{ role: 'user', content: question }], answer);
    for (const criterion of index % 2 ? [unmet, met] : [met, unmet]) {
      onProgress?.(items.length, CHECK_ITEMS.length * 2);
      const sample = await sampleOf(askOne(shared, { text: criterion }, `check-${index}`));
      const { text, finish } = sample.reply;
      const verdict = finish === 'refused' ? undefined : readVerdict(text, answer);
      const reason =
        verdict?.reason ??
        { complete: text, refused: 'It refused.', 'cut-off': 'It ran out of tokens.' }[finish];
      items.push({ answer, criterion, expected: criterion === met, met: verdict?.met ?? null, reason });
      samples.push(sample);
    }
  }
  const speed = model.connection.url ? await remoteSpeed(sampleOf, samples) : (await speedOf(model))!;
  const right = items.filter(({ met, expected }) => met === expected).length;
  const check = { at: Date.now(), right, of: items.length };
  if (failedCheck({ ...model, check })) await noteFailedCheck({ ...model, check });
  return { items, check, speed, secondsEach: sum(samples.slice(1), 'seconds') / (samples.length - 1) };
}
