import { expect, test } from 'vitest';
import { newKey } from '../../src/storage/keys';
import { seal, unseal } from '../../src/storage/seal';

test('a row opens only under its key, at its address, and unaltered', async () => {
  const key = await newKey();
  const address = { parent: 'run', collection: 'attempts', id: '1' };
  const row = await seal(address, '"chest pain"', key);
  expect(await unseal(row, key)).toBe('"chest pain"');
  expect((await seal(address, '"chest pain"', key)).iv).not.toEqual(row.iv);

  await expect(unseal(row, undefined)).rejects.toThrow();
  await expect(unseal(row, await newKey())).rejects.toThrow();
  await expect(unseal({ ...row, id: '2' }, key)).rejects.toThrow();
  new Uint8Array(row.body)[0] ^= 1;
  await expect(unseal(row, key)).rejects.toThrow();
});
