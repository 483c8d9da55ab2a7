import { existsSync, statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { chromium, type JSHandle, type Page } from 'playwright-core';
import type { Engine } from '../bridge/engine';
import { findBrowser } from './find-browser';
import { DEFAULT_PORT, serve } from './serve';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The real app, in a headless browser. */
export interface App {
  page: Page;
  engine: JSHandle<Engine>;
  /** Hands files to the page, which reads them from disk as it would a user's. */
  files(paths: string[]): Promise<JSHandle<File[]>>;
  /** Without a handler, Ctrl+C and its like close the browser and end the command. */
  onSignal(handler: ((name: string) => void) | undefined): void;
}

async function filesIn(page: Page, paths: string[]): Promise<JSHandle<File[]>> {
  for (const path of paths) {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${path}`);
  }
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(
      Object.assign(document.createElement('input'), { type: 'file', multiple: true }),
    ),
  );
  await input.setInputFiles(paths);
  return input.evaluateHandle(({ files }) => [...files!]);
}

/** Without a profile folder, the browser works in a temporary one and removes it. */
export async function withApp<T>(
  { browser = findBrowser(), profile = '' }: { browser?: string; profile?: string },
  use: (app: App) => Promise<T>,
): Promise<T> {
  if (!browser)
    throw new Error('Found no Chrome, Edge or Chromium. Install one, or give its path with --browser.');
  if (!existsSync(browser)) throw new Error(`There is no browser at ${browser}`);
  let handler: ((name: string) => void) | undefined;
  const interrupted = new Promise<never>((_, reject) => {
    const stop = (name: string): void => reject(new Error(`Interrupted (${name}).`));
    for (const name of SIGNALS) process.on(name, () => (handler ?? stop)(name));
  });
  interrupted.catch(() => undefined);
  const server = await serve(0);
  try {
    const host = `127.0.0.1:${DEFAULT_PORT}`;
    const context = await chromium
      .launchPersistentContext(profile, {
        executablePath: browser,
        ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
        // The app keeps its usual origin, and so its stored data, even while another Locum holds that port.
        args: [`--host-resolver-rules=MAP ${host} 127.0.0.1:${(server.address() as AddressInfo).port}`],
      })
      .catch((error: Error) => {
        const isBusy = /ProcessSingleton|already in use/.test(error.message);
        throw new Error(
          isBusy
            ? `The profile ${profile} is in use.`
            : `${browser} did not start. Is it Chrome, Edge or Chromium?`,
        );
      });
    const work = async (): Promise<T> => {
      const page = context.pages()[0] ?? (await context.newPage());
      page.setDefaultTimeout(120_000);
      await page.goto(`http://${host}/?headless`);
      const engine = await page.waitForFunction(() => (window as { locum?: { engine: Engine } }).locum);
      return use({
        page,
        engine: (await engine.getProperty('engine')) as JSHandle<Engine>,
        files: (paths) => filesIn(page, paths),
        onSignal: (given) => void (handler = given),
      });
    };
    try {
      return await Promise.race([interrupted, work()]);
    } finally {
      await context.close();
    }
  } finally {
    server.close();
  }
}
