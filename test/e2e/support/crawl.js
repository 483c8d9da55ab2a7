import { MARKER } from './private.js';

/** Buttons that save a file, or show more. None sends anything to a model. */
const SAFE =
  /^(Save (as (SVG|PNG)|the (report|open calls))|Download|Export|Excel|CSV|Answers as|HealthBench|simple-evals|Show table)/;

/** Addresses that differ only in an id or a value lead to the same screen. */
const shapeOf = (hash) =>
  hash
    .replace(/[\da-f]{8}-[\da-f-]{27}(-\w\w)?|\d+/g, '*')
    .replace(/[=&].*/, '')
    .replace(/(models\/new|models(?!\/new))\/[^/]*/, '$1/*');

async function settle(page) {
  await page.locator('main h1').first().waitFor();
  await page.waitForTimeout(150);
  await page
    .getByText(/^(Loading|Writing the report)…$/)
    .first()
    .waitFor({ state: 'detached' });
}

/** What a screen removes or disables meanwhile is passed over. */
const ifThere = (action) => action({ timeout: 1000 }).catch(() => undefined);

async function pressAll(within, pressed) {
  const dialog = within.getByRole('dialog');
  for (const button of await within.getByRole('button', { name: SAFE }).all()) {
    const name = await ifThere((options) => button.textContent(options));
    if (pressed.has(name)) continue;
    pressed.add(name);
    await ifThere((options) => button.click(options));
    await within.page().waitForTimeout(150);
    if (!(await dialog.isVisible())) continue;
    await pressAll(dialog, pressed);
    await within.page().keyboard.press('Escape');
  }
}

async function useScreen(page, pressed) {
  await page.evaluate(() => document.querySelectorAll('main details').forEach((each) => (each.open = true)));
  await pressAll(page.getByRole('main'), pressed);
  const fields = page.getByRole('textbox', { disabled: false }).or(page.getByRole('searchbox'));
  for (const field of (await fields.all()).slice(0, 4))
    await ifThere((options) => field.fill(MARKER, options));
}

/** Follows the app's own links to every kind of screen, saves what each offers and types in it. Returns their shapes. */
export async function crawl(page, starts) {
  const found = new Map(starts.map((hash) => [shapeOf(hash), hash]));
  const pressed = new Set();
  for (const hash of found.values()) {
    await page.goto(`./${hash}`);
    await settle(page);
    const links = await page
      .locator('a[href^="#/"]')
      .evaluateAll((all) => all.map((link) => link.getAttribute('href')));
    for (const link of links) if (!found.has(shapeOf(link))) found.set(shapeOf(link), link);
    // Nothing is typed as a server's address, and no model is fetched from the internet.
    if (!hash.startsWith('#/models')) await useScreen(page, pressed);
  }
  return [...found.keys()];
}
