import { call, expect } from './app.js';

export const PASSPHRASE = 'otter lantern gravel plum';

export async function typeNewPassphrase(within, passphrase, label = 'Passphrase') {
  await within.getByLabel(label, { exact: true }).fill(passphrase);
  await within.getByLabel('Type it again').fill(passphrase);
}

/** Answers the dialog that storing something private raises, and returns the recovery key. */
export async function setPassphrase(page, passphrase = PASSPHRASE) {
  const dialog = page.getByRole('dialog', { name: 'Protect your work' });
  await typeNewPassphrase(dialog, passphrase);
  await dialog.getByRole('button', { name: 'Set passphrase' }).click();
  const next = page.getByRole('dialog', { name: 'Keep your recovery key' });
  const recoveryKey = await next.locator('code').textContent();
  await next.getByLabel('I have kept the recovery key').check();
  await next.getByRole('button', { name: 'Continue' }).click();
  return recoveryKey;
}

/** Answers that dialog with a one-off workspace. */
export const keepNothing = (page) => page.getByRole('button', { name: 'Keep nothing' }).click();

/** Sets the passphrase with no dialog. */
export const protect = (page) => call(page, 'privacy.setPassphrase', PASSPHRASE);

export async function unlock(page, passphrase = PASSPHRASE) {
  await page.getByLabel('Passphrase', { exact: true }).fill(passphrase);
  await page.getByRole('button', { name: 'Unlock' }).click();
  await expect(page.getByRole('heading', { name: 'Unlock your workspace' })).toBeHidden();
}

/** Approves the first destination that the screen asks about. */
export async function approve(page) {
  await page.getByRole('button', { name: 'Review and approve' }).first().click();
  const dialog = page.getByRole('dialog', { name: /^Send / });
  await dialog.getByRole('checkbox', { name: 'My organisation allows' }).check();
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await expect(dialog).toBeHidden();
}
