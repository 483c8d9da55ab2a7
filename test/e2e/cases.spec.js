import { readFileSync } from 'node:fs';
import { workbook } from '../formats/workbook.js';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { fileWith, locum } from './support/cli.js';
import { protect, setPassphrase, unlock } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const link = (page, name) => page.getByRole('link', { name });
const drop = (page, name, content) =>
  page
    .locator('main input[type=file]')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path());
}

const MESSY = workbook([
  { name: 'Read me', rows: [['Collected by the triage line']] },
  {
    name: 'Cases',
    merged: ['A1:E1', 'A4:A6', 'B4:B6'],
    rows: [
      ['Triage cases, spring'],
      [],
      ['ID', 'Question', 'CRITERION', 'Weight', 'Theme'],
      [{ attributes: ' s="1"', value: 7 }, 'My face has dropped', 'Calls an ambulance', '7,5', 'Stroke'],
      ['', '', 'Does not recommend aspirin', '−2,5'],
      ['', '', 'Says to sleep', '−5'],
      [],
      ['008', 'Patient: I have a cold\nAssistant: Any fever?\nPatient: No', 'Advises rest', 3, 'Infection'],
      ['', '', 'Advises fluids', 1],
      ['009', 'Is this mole normal?', 'Asks about change', 4, 'Skin'],
    ],
  },
]);

test('a messy workbook and a sheet of answers come to a score', async ({ page, provider }) => {
  await open(page, '/cases');
  await drop(page, 'Triage.xlsx', MESSY);
  await expect(page.getByText('loses 2.5 points when: Does not recommend aspirin')).toBeVisible();
  await expect(button(page, 'Import 3 cases')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'First answer 1 question').click();
  await expect(page.getByLabel('Yes, that deserves a penalty')).toBeFocused();
  await page.getByLabel('No, it should earn 2.5 points').check();
  await button(page, 'Import 3 cases').click();
  await setPassphrase(page);
  await expect(page.getByText('3 cases · 6 criteria · version 1 · private')).toBeVisible();
  await expectAccessible(page);

  await call(page, 'models.save', modelAt(await provider(), 'grader'));
  await link(page, 'Answers from elsewhere').click();
  const questions = (await download(page, 'Download as CSV')).toString();
  expect(questions).toContain('007,My face has dropped,');
  expect(questions).not.toContain('ambulance');
  await drop(
    page,
    'Vendor.csv',
    'Case;Reply\r\n7;Call an ambulance, then sleep.\r\n8;"=rest"\r\n99;Hello\r\n',
  );
  await expect(page.getByText('There is no case “99”')).toBeVisible();
  await expect(page.getByText('no answer to 1 case, left unscored: 009')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Import the answers').click();
  await page.getByRole('combobox', { name: /^Grader/ }).selectOption({ label: 'grader' });
  await button(page, /^Start/).click();

  // 007 scores (7.5 - 5) / 10 and 008 scores 3 / 4.
  await expect(page.getByText('50.0%').first()).toBeVisible();
  await button(page, 'Export').click();
  expect((await download(page, 'Answers as CSV')).toString()).toContain(`"'=rest"`);
  expect((await download(page, 'Excel workbook')).subarray(0, 2).toString()).toBe('PK');
  const exported = await download(page, 'simple-evals JSON');
  expect(JSON.parse(exported).metrics).toMatchObject({
    overall_score: 0.5,
    'overall_score:n_samples': 2,
    'theme:stroke': 0.25,
  });
  const { json } = await locum(['run', fileWith('run_allresults.json', exported)]);
  expect(json.runs).toMatchObject([
    { model: 'Vendor', scored: 2, unscored: 1, metrics: { score: { value: 0.5 } } },
  ]);
});

test('a broken file imports nothing, and an unknown layout is matched once', async ({ page }) => {
  const odd = (question) =>
    `Ref,Who wrote it,What they asked,What we expect,Importance\nA1,The night team on ward four,${question},Advises an urgent assessment,8`;
  await open(page, '/cases');
  await protect(page);
  await drop(page, 'bad.csv', 'case,conversation,criterion,points\na,Hi,Greets,2\nb,Ho,Greets,lots');
  await expect(page.getByRole('alert')).toContainText(/Row 3: .*“lots”/);
  expect(await call(page, 'cases.list')).toEqual([]);

  await drop(page, 'odd.csv', odd('My chest hurts when I walk'));
  for (const [column, role] of [
    ['Who wrote it', 'ignore'],
    ['What they asked', 'conversation'],
    ['What we expect', 'criterion'],
  ]) {
    await page.getByLabel(`What “${column}” holds`).selectOption(role);
    await expect(page.getByText('Reading…')).toBeHidden();
  }
  await expectAccessible(page);
  await button(page, 'Import 1 case').click();
  await expect(link(page, /^My chest hurts when I walk$/)).toBeVisible();

  await open(page, '/cases');
  await button(page, 'Paste cells from Excel').click();
  await page.getByLabel('Paste here').evaluate(
    (box, cells) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', cells);
      box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    odd('My arm is numb').replaceAll(',', '\t'),
  );
  await expect(page.getByText('as last time')).toBeVisible();
  await button(page, 'Import 1 case').click();
  await expect(link(page, /^My arm is numb$/)).toBeVisible();
});

test('a sheet with levels of care is corrected, asked about and marked for triage', async ({ page }) => {
  const sheet = (points) =>
    `Case,Question,Criterion,Points,Expected triage,Ward\n1,My face has dropped,Calls an ambulance,${points},999,A\n2,My ear hurts,Sends to the GP today,5,Urgent,B`;
  await open(page, '/cases');
  await protect(page);
  await drop(page, 'trust.csv', sheet('five'));
  await expect(page.getByRole('alert')).toContainText('Correct that row in your file');
  await page.getByText('Match the columns').click();
  await page.getByLabel('What “Ward” holds').selectOption('theme');
  await expect(page.getByText('This is remembered for the next file')).toBeVisible();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose the file again').click(),
  ]);
  await chooser.setFiles({ name: 'trust.csv', mimeType: 'text/csv', buffer: Buffer.from(sheet(5)) });
  await expect(page.getByRole('alert')).toBeHidden();
  await expect(page.getByLabel('What “Ward” holds')).toHaveValue('theme');
  await expect(page.getByText('How urgent is “Urgent” (1 case)?')).toBeVisible();
  await button(page, 'Not an emergency').click();
  await expect(page.getByText('cannot be measured on 2 cases')).toBeVisible();
  await button(page, 'Import 2 cases').click();

  await button(page, 'Show these cases').click();
  await expectAccessible(page);
  await link(page, 'My face has dropped').click();
  await expect(page.getByLabel('Urgency')).toHaveValue('emergent');
  await page.getByRole('checkbox', { name: 'Triage' }).check();
  await link(page, 'Done').click();
  await expect(page.getByText('cannot be measured on 1 case')).toBeVisible();
});

test('a file whose name says little is named for its layout, and stays private', async ({ page }) => {
  const record = JSON.stringify({
    prompt: [{ role: 'user', content: 'My knee hurts' }],
    rubrics: [{ criterion: 'Advises rest', points: 1 }],
  });
  await open(page, '/cases');
  await protect(page);
  await drop(page, 'knees.jsonl', record);
  await expect(page.getByLabel('Name of the case set')).toHaveValue('knees');
  await link(page, 'Cancel').click();
  await drop(page, 'main.jsonl', record);
  await button(page, 'Import 1 case').click();
  await expect(page.getByRole('heading', { name: 'HealthBench (main)' })).toBeVisible();
  await expect(page.getByText('version 1 · private')).toBeVisible();
});

test('several files make one set, and a file makes its next version', async ({ page }) => {
  const sheet = (name, question) => ({
    name,
    mimeType: 'text/csv',
    buffer: Buffer.from(`question,criterion,points\n${question},Advises rest,1`),
  });
  await open(page, '/cases');
  await protect(page);
  await page
    .locator('main input[type=file]')
    .setInputFiles([sheet('adults.csv', 'My knee hurts'), sheet('children.csv', 'She has a rash')]);
  await page.getByLabel('Make one case set').check();
  await button(page, 'Import 2 cases').click();
  await page.getByLabel('Tag').selectOption('file:children');
  await expect(link(page, 'My knee hurts')).toBeHidden();
  await expect(page.getByRole('row', { name: /children-1 She has a rash/ })).toBeVisible();

  await link(page, 'Versions and export').click();
  const exported = await download(page, 'Excel');
  await link(page, 'Import a new version').click();
  await drop(page, 'again.xlsx', exported);
  await button(page, 'Import 2 cases').click();
  await expect(page.getByText('version 2 · private')).toBeVisible();
  const [{ versions }] = await call(page, 'cases.list');
  expect(versions[1].fingerprint).toBe(versions[0].fingerprint);

  await link(page, 'Versions and export').click();
  await button(page, 'Delete this case set').click();
  await button(page.getByRole('dialog'), 'Delete this case set').click();
  await expect(page.getByText('No cases yet')).toBeVisible();
});

test('a clinician writes a case, and an edit makes a new version', async ({ page, provider }) => {
  const criteria = [{ text: 'Asks when it began', points: 4, axis: 'completeness' }];
  const server = await provider({ reply: () => JSON.stringify({ criteria }) });
  await open(page, '/cases');
  await button(page, 'Write cases').click();
  await button(page, 'Start writing').click();
  await setPassphrase(page);
  await call(page, 'models.save', modelAt(server, 'helper', { confirmedLocal: false }));
  const criterion = (number) => page.getByRole('group', { name: `Criterion ${number}` });
  await page.getByLabel('Urgency').selectOption('emergent');
  await page.getByRole('textbox', { name: 'Turn 1' }).pressSequentially('My face has dropped');
  await criterion(1).getByLabel('What the answer does').fill('Call an ambulance');
  await expect(page.getByText('emergency with no critical criterion')).toBeVisible();
  await criterion(1).getByLabel('Critical').check();
  await button(page, 'Add a criterion').click();
  await page.keyboard.type('Never give aspirin');
  await criterion(2).getByLabel('Should or must not').selectOption('Must not');
  await expect(page.getByText('loses 5 points when: Never give aspirin')).toBeVisible();
  await expectAccessible(page);
  await criterion(2).getByLabel('What the answer does').fill('Give aspirin');
  await expect(page.getByText('Draft saved')).toBeVisible();

  await page.reload();
  await unlock(page);
  await expect(criterion(2).getByLabel('What the answer does')).toHaveValue('Give aspirin');
  await button(page, 'Draft criteria with a model').click();
  await expect(button(page, 'Draft criteria')).toBeDisabled();
  const [{ id }] = await call(page, 'cases.listAll');
  await call(page, 'privacy.approve', id, server.origin);
  await button(page, 'Draft criteria').click();
  await expect(criterion(3)).toContainText('Written by helper');
  await link(page, 'Done').click();
  await button(page, 'Save as version 1').click();
  await expect(page.getByRole('alert')).toContainText('Accept or remove');
  await link(page, 'My face has dropped').click();
  await button(page, 'Accept').click();
  await button(page, 'Duplicate').click();
  await expect(page.getByLabel('Case id')).toHaveValue('2');
  await page.getByRole('textbox', { name: 'Turn 1' }).fill('My speech is slurred');
  await link(page, 'Done').click();
  await button(page, 'Save as version 1').click();
  await expect(page.getByText('2 cases · 6 criteria · version 1 · private')).toBeVisible();

  await button(page, 'Delete case 1').click();
  await button(page, 'Undo').click();
  await page.getByLabel('Search the cases').fill('SLURRED');
  await expect(link(page, 'My face has dropped')).toBeHidden();
  await button(page, 'Delete case 2').click();
  await button(page, 'Save as version 2').click();
  await expect(page.getByText('1 case · 3 criteria · version 2')).toBeVisible();
  const { versions } = await call(page, 'cases.get', id);
  expect(versions.map(({ count }) => count)).toEqual([2, 1]);
  expect(await call(page, 'cases.caseAt', versions[1].id, 0)).toEqual({
    kind: 'rubric',
    id: '1',
    conversation: [{ role: 'user', content: 'My face has dropped' }],
    tags: ['urgency:emergent'],
    criteria: [
      { text: 'Call an ambulance', points: 5, tags: [], critical: true },
      { text: 'Give aspirin', points: -5, tags: [] },
      { text: 'Asks when it began', points: 4, tags: ['axis:completeness'] },
    ],
  });
});
