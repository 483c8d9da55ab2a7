import { readFileSync } from 'node:fs';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { host } from './support/host.js';
import {
  asRemote,
  downloadOf,
  finishedRun,
  heldReplies,
  importCases,
  KEY,
  MARKER,
  privateCases,
  startRun,
} from './support/private.js';
import { protect } from './support/workspace.js';

async function scene(page, cases = 4) {
  await open(page, '/privacy');
  await protect(page);
  return importCases(page, privateCases(cases));
}

const remoteModel = (server, name) => modelAt(server, name, { confirmedLocal: false });

test('approval shows what is sent, holds for one role and set, and is in the ledger', async ({
  page,
  provider,
}) => {
  const [vendor, local] = [asRemote(await provider()), await provider()];
  const setId = await scene(page);
  const header = page.getByRole('banner');
  await expect(header).toContainText('Nothing leaves this computer');
  const [model, grader] = [remoteModel(vendor, 'vendor'), modelAt(local, 'grader')];
  await call(page, 'models.save', model, KEY);
  await expect(header).toContainText(`Only public cases can go to ${vendor.origin}`);
  await expect(startRun(page, setId, model, grader)).rejects.toThrow('is not approved');
  await expect(startRun(page, setId, remoteModel(local, 'unconfirmed'), grader)).rejects.toThrow(
    'is not approved',
  );
  const relay = modelAt(local, 'relay', { forwardsTo: vendor.origin });
  await expect(startRun(page, setId, relay, grader)).rejects.toThrow(vendor.origin);
  expect([...vendor.requests, ...local.requests]).toEqual([]);

  await page.getByRole('button', { name: 'Approve as candidate' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Likely identifiers in 4 of 4 cases: 4 names, 4 record numbers.');
  await dialog.getByText('See exactly what will be sent').click();
  const shown = await dialog.locator('.turn > span').last().textContent();
  await expect(dialog.locator('.turn mark')).toHaveText(['Okafor', '441000']);
  await expectAccessible(page);
  await dialog.getByRole('checkbox').check();
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await expect(header).toContainText(`Private cases can go to ${vendor.origin}`);

  await call(page, 'runs.settled', (await startRun(page, setId, model, grader)).group);
  expect(vendor.requests.map(({ prompt }) => prompt)).toContain(shown);
  expect(vendor.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill(`Bearer ${KEY}`));
  await expect(startRun(page, setId, grader, model)).rejects.toThrow('not approved to go to the grader');
  const masked = await call(page, 'privacy.addMaskedCopy', setId);
  await expect(startRun(page, masked.id, model, grader)).rejects.toThrow('is not approved');
  expect((await call(page, 'cases.caseAt', masked.versions[0].id, 0)).conversation[0].content).toBe(
    `${MARKER}: Mrs [name], MRN [record number], has had headache number 0.`,
  );

  const moved = { ...model, connection: { ...model.connection, url: local.url }, confirmedLocal: true };
  await call(page, 'runs.settled', (await startRun(page, setId, moved, grader)).group);
  expect(JSON.stringify(local.requests)).not.toContain(KEY);

  await page.getByRole('link', { name: 'Ledger' }).click();
  const characters = vendor.requests.reduce((sum, { prompt }) => sum + prompt.length, 0);
  await expect(page.getByRole('row', { name: vendor.origin })).toContainText([
    `4 requests, ${characters} characters`,
    'Approved as candidate',
  ]);
  await expectAccessible(page);
  const path = await downloadOf(page, () => page.getByRole('button', { name: 'Export the ledger' }).click());
  const csv = readFileSync(path, 'utf8');
  expect(csv).toContain(
    `"Sent to vendor, as candidate",Ward cases (private),${vendor.origin},4,${characters}`,
  );
  expect(csv).not.toContain(MARKER);
  await expect(page.getByRole('row', { name: 'Exported: Ledger' })).toBeVisible();
});

test('a withdrawal ends the calls in flight, and so does taking back “on this computer”', async ({
  page,
  provider,
}) => {
  // No reply ever comes, so a run can pause only if its calls are cut off.
  const [vendor, local] = [asRemote(await provider(heldReplies())), await provider(heldReplies())];
  const setId = await scene(page, 50);
  const [model, grader] = [remoteModel(vendor, 'vendor'), modelAt(local, 'local')];
  await call(page, 'privacy.approve', setId, vendor.origin);
  const { group, ids } = await startRun(page, setId, model, grader);
  await expect.poll(() => vendor.requests.length).toBe(4);
  await page.getByRole('button', { name: 'Withdraw' }).click();
  await call(page, 'runs.settled', group);
  expect((await call(page, 'runs.summary', ids[0])).run).toMatchObject({
    state: 'paused',
    cause: expect.stringContaining('is not approved'),
  });
  await expect(call(page, 'runs.resume', group)).rejects.toThrow('is not approved');

  await call(page, 'models.save', grader);
  const second = await startRun(page, setId, grader, grader);
  await expect.poll(() => local.requests.length).toBe(4);
  await call(page, 'models.save', { ...grader, confirmedLocal: false });
  await call(page, 'runs.settled', second.group);
  expect([vendor.requests.length, local.requests.length]).toEqual([4, 4]);
});

test('policy.json outranks an approval', async ({ page, provider }) => {
  const server = await provider();
  const [listed, publicOnly, unlisted] = ['a', 'b', 'c'].map((name) => asRemote(server, name));
  const json = {
    version: 1,
    destinations: [listed.origin, publicOnly.origin],
    privateDestinations: [listed.origin],
    loopback: false,
    contact: 'the service desk',
  };
  await page.route('**/policy.json', (route) => route.fulfill({ json }));
  const setId = await scene(page);
  const runAt = async (place) => {
    await call(page, 'privacy.approve', setId, place.origin);
    return finishedRun(page, setId, place);
  };
  for (const place of [publicOnly, unlisted, server]) {
    await expect(runAt(place)).rejects.toThrow(/policy does not allow .* Ask the service desk/);
  }
  expect(server.requests).toEqual([]);
  await runAt(listed);
  expect(server.requests).toHaveLength(12);
});

for (const [fault, response] of [
  ['missing', { status: 404 }],
  ['broken', { body: '{"version": 1, "destinations": "any",}' }],
]) {
  test(`a ${fault} policy.json allows no remote destination, and says so`, async ({ page, provider }) => {
    const server = await provider();
    await open(page);
    await page.route('**/policy.json', (route) => route.fulfill(response));
    await page.reload();
    const setId = await scene(page);
    await expect(page.getByText(`policy.json is ${fault}`)).toBeVisible();
    await call(page, 'privacy.approve', setId, asRemote(server).origin);
    await expect(finishedRun(page, setId, asRemote(server))).rejects.toThrow(`policy.json is ${fault}`);
    expect(server.requests).toEqual([]);
    await finishedRun(page, setId, server);
    expect(server.requests).toHaveLength(12);
  });
}

test('a header on frame.html makes the browser hold a worker to the host’s list', async ({
  browser,
  provider,
}) => {
  const [listed, unlisted] = [await provider(), await provider()];
  const site = await host((response, path) => {
    if (path.endsWith('frame.html'))
      response.setHeader('Content-Security-Policy', `connect-src blob: ${listed.origin}`);
  });
  const page = await browser.newPage({ baseURL: site.url });
  await open(page);
  const offeredBy = (server) =>
    call(page, 'models.offered', { model: modelAt(server, 'candidate'), key: '' });
  expect(await offeredBy(listed)).toHaveLength(2);
  await expect(offeredBy(unlisted)).rejects.toThrow(unlisted.origin);
  await page.close();
  site.stop();
});
