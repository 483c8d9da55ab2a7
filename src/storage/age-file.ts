import { Decrypter, Encrypter } from 'age-encryption';
import { checkPassphrase } from '../domain/privacy';

const MAGIC = 'age-encryption.org/v1\n';
const BATCH = 1 << 16;

type Lines = Iterable<string> | AsyncIterable<string>;

async function* batches(lines: Lines): AsyncGenerator<string> {
  let batch = '';
  for await (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < BATCH) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

/** Gzipped lines in the age format, which `age -d FILE | gunzip` also opens. No line may hold a line feed. */
export async function encryptLines(lines: Lines, passphrase: string): Promise<Blob> {
  checkPassphrase(passphrase);
  const source = batches(lines);
  let failure: unknown;
  const text = new ReadableStream<string>({
    async pull(controller) {
      const { done, value } = await source.next().catch((error) => Promise.reject((failure = error)));
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase.normalize('NFC'));
  const packed = text.pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream('gzip'));
  const sealed = new Response(await encrypter.encrypt(packed), {
    headers: { 'content-type': 'application/octet-stream' },
  });
  // A response reports any error of its stream as a failed fetch.
  return sealed.blob().catch((error) => Promise.reject(failure ?? error));
}

const DAMAGED = 'This file is damaged or incomplete, or Locum did not make it. Try another copy.';

async function* textOf(file: Blob, passphrase: string): AsyncGenerator<string> {
  if ((await file.slice(0, MAGIC.length).text()) !== MAGIC) {
    throw new Error('This is not one of Locum’s encrypted files, whose names end in .age.');
  }
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase.normalize('NFC'));
  try {
    const packed = (await decrypter.decrypt(file.stream())) as ReadableStream<BufferSource>;
    yield* packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(new TextDecoderStream());
  } catch (cause) {
    const isWrong = /no identity matched/.test(String(cause));
    throw new Error(isWrong ? 'That is not the passphrase of this file.' : DAMAGED, { cause });
  }
}

/** A file that was cut short throws only at its end, so keep nothing until the last line is read. */
export async function* decryptLines(file: Blob, passphrase: string): AsyncGenerator<string> {
  let rest = '';
  for await (const text of textOf(file, passphrase)) {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest) yield rest;
}
