import { Decrypter, Encrypter } from 'age-encryption';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { fileWith } from './cli.js';
import { downloadOf, fileIn } from './private.js';
import { typeNewPassphrase } from './workspace.js';

export const FILE_PASSPHRASE = 'heron cobalt window fig';

/** Makes a backup on its screen, and returns the path of the file. */
export async function backUp(page, button = 'Back up the workspace') {
  await page.goto('./#/privacy/backup');
  await page.getByRole('button', { name: button }).click();
  await typeNewPassphrase(page, FILE_PASSPHRASE, 'Passphrase for the file');
  return downloadOf(page, () => page.getByRole('button', { name: 'Save the file' }).click());
}

export const restore = async (page, path, passphrase = FILE_PASSPHRASE) =>
  page.evaluate(
    ([file, secret]) => window.locum.engine.privacy.restore(file, secret),
    [await fileIn(page, path), passphrase],
  );

export async function textOfBackup(path) {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(FILE_PASSPHRASE);
  return gunzipSync(await decrypter.decrypt(readFileSync(path))).toString();
}

/** With a light key derivation, so that a restore's time goes on its writes. */
export async function backupWith(text) {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(FILE_PASSPHRASE);
  encrypter.setScryptWorkFactor(10);
  return fileWith('backup.age', await encrypter.encrypt(gzipSync(text)));
}
