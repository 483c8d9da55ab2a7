#!/usr/bin/env node
import type { AddressInfo } from 'node:net';
import open from 'open';
import { messageOf } from '../domain/errors';
import { withApp } from './app';
import { numberIn, type Options, pairsIn, parse, USAGE } from './options';
import { run } from './run';
import { DEFAULT_PORT, serve } from './serve';

async function launch(options: Options): Promise<number> {
  const server = await serve(numberIn('--port', options.port) ?? DEFAULT_PORT);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`Locum is at ${url}  (Ctrl+C stops it)`);
  if (options.open) await open(url);
  return 0;
}

function printCases(paths: string[], options: Options): Promise<number> {
  const replies = pairsIn('--reply', options.reply);
  return withApp({ browser: options.browser }, async ({ engine, files }) => {
    const warnings = await engine.evaluate(
      ({ command }, given) => command.readCases(given.files, { replies: given.replies }),
      { files: await files(paths), replies },
    );
    for (const line of warnings) console.error(line);
    for (let lines; (lines = await engine.evaluate(({ command }) => command.nextLines()));) {
      if (await new Promise((written) => process.stdout.write(lines, written))) break;
    }
    return 0;
  });
}

async function main(): Promise<number> {
  const { values: options, positionals } = parse(process.argv.slice(2));
  const [command, ...paths] = positionals;
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  if (command === undefined) return launch(options);
  if (command !== 'cases' && command !== 'run')
    throw new Error(`There is no command “${command}”. Try --help.`);
  if (paths.length === 0) throw new Error(`Name a file: locum ${command} FILE`);
  return command === 'run' ? run(paths, options) : printCases(paths, options);
}

/** An error from the page arrives wrapped in the driver's words, with a stack. */
function explain(error: unknown): string {
  const [, name, message = ''] =
    /^(?:\w+\.\w+: )?(?:(Error|NeedsProtection|NotApproved): )?(.*?)(?:\n {4}at .*)?$/s.exec(
      messageOf(error),
    ) ?? [];
  if (name === 'NeedsProtection')
    return 'To keep private cases in a profile, set LOCUM_PASSPHRASE (or pass --public).';
  if (/Target (page.* has been closed|crashed)/.test(message))
    return 'The browser was closed, or crashed. With --profile, the same command resumes the run.';
  return name === 'NotApproved' ? `${message} To allow that, pass --allow with that address.` : message;
}

// A reader such as `head` may close its pipe early, which changes nothing else.
process.stderr.on('error', () => undefined);
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code === 'EPIPE') return;
  console.error(`locum: the output could not be written: ${message}`);
  process.once('exit', () => (process.exitCode = 1));
});

process.exitCode = await main().catch((error) => {
  console.error(`locum: ${explain(error)}`);
  return 1;
});
