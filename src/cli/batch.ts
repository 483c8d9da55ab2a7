import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { count, receiptSentence } from '../domain/words';
import type { App } from './app';

/** Reads any results, then writes the calls that are still open. */
export async function exchangeBatches(
  app: App,
  group: string,
  results: string[],
  folder: string,
): Promise<void> {
  if (results.length > 0) {
    const given = { group, files: await app.files(results) };
    console.error(
      receiptSentence(
        await app.engine.evaluate(({ runs }, { group, files }) => runs.readBatch(group, files), given),
      ),
    );
  }
  mkdirSync(folder, { recursive: true });
  const batches = await app.engine.evaluateHandle(({ runs }, id) => runs.batchFiles(id), group);
  const listed = await batches.evaluate((all) =>
    all.map(({ file, model, calls }) => ({ name: file.name, model, calls })),
  );
  for (const [index, { name, model, calls }] of listed.entries()) {
    const download = app.page.waitForEvent('download');
    await batches.evaluate((all, n) => {
      Object.assign(document.createElement('a'), {
        href: URL.createObjectURL(all[n]!.file),
        download: 'batch',
      }).click();
    }, index);
    await (await download).saveAs(join(folder, name));
    console.error(`Wrote ${join(folder, name)}: ${count(calls, 'call')} for ${model}.`);
  }
}
