import { closeSync, lstatSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type { PromptStyle } from '../domain/task';
import { partsOf } from '../domain/weights';
import type { Outcome } from '../reports/json';
import type { RunCommand } from '../engine/command/run';
import { type App, withApp } from './app';
import { exchangeBatches } from './batch';
import { keysFor, modelsIn } from './models';
import { numberIn, type Options, pairsIn } from './options';
import { followProgress } from './progress';

function originIn(value: string): string {
  if (!/^https?:\/\//i.test(value) || !URL.canParse(value)) {
    throw new Error(`--allow needs an origin, such as https://api.example.com, not “${value}”.`);
  }
  return new URL(value).origin;
}

function commandOf(options: Options): RunCommand {
  const { grading: mode = 'each', prompt: style, template } = options;
  if (mode !== 'each' && mode !== 'quick') throw new Error('--grading is each or quick.');
  if (style && !/^(direct|reasoned|few-shot)$/.test(style))
    throw new Error('--prompt is direct, reasoned or few-shot.');
  if (options.batch && !options.profile)
    throw new Error('--batch needs --profile, to keep the run until its results are back.');
  if (options.results.length > 0 && !options.batch) throw new Error('--results goes with --batch.');
  if (options.mend && (options.anew || !options.profile))
    throw new Error('--mend needs the --profile of an unfinished run, and cannot go with --anew.');
  const [candidates, graders] = [modelsIn('model', options), modelsIn('grader', options)];
  return {
    spec: {
      ...{ candidates, graders, mode, stopEarly: options['stop-early'], batch: Boolean(options.batch) },
      prompt: style ? { style: style as PromptStyle['style'] } : undefined,
      limit: numberIn('--limit', options.limit),
      seed: numberIn('--seed', options.seed),
      repeats: numberIn('--repeats', options.repeats),
      spendingCap: numberIn('--cap', options.cap),
      template: template && readFileSync(template, 'utf8'),
    },
    plan: options.plan && readFileSync(options.plan, 'utf8'),
    hasResults: options.results.length > 0,
    earlier: options.mend ? 'mend' : options.anew ? 'anew' : undefined,
    checksGraders: options['check-grader'],
    isPublic: options.public,
    allow: options.allow.map(originIn),
    keys: { ...keysFor('model', candidates), ...keysFor('grader', graders) },
    replies: pairsIn('--reply', options.reply),
  };
}

async function openWorkspace({ engine }: App, isKept: boolean): Promise<void> {
  const passphrase = process.env.LOCUM_PASSPHRASE;
  const state = await engine.evaluate(({ privacy }) => privacy.state());
  if (!isKept) await engine.evaluate(({ privacy }) => privacy.keepNothing());
  else if (state === 'locked') {
    if (!passphrase) throw new Error('This profile is locked. Set LOCUM_PASSPHRASE.');
    await engine.evaluate(({ privacy }, secret) => privacy.unlock(secret), passphrase);
  } else if (passphrase)
    await engine.evaluate(({ privacy }, secret) => privacy.setPassphrase(secret), passphrase);
}

/** Only writing tells for sure, on a network drive or a read-only disk. */
function checkWritable(path: string): void {
  try {
    const isNew = !lstatSync(path, { throwIfNoEntry: false });
    closeSync(openSync(path, 'a'));
    if (isNew) rmSync(path);
  } catch (cause) {
    const [, why] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno!) ?? [];
    throw new Error(`The report cannot be written to “${path}”: ${why}. Nothing was run.`, { cause });
  }
}

async function writeReport({ engine }: App, group: string, path: string, withText: boolean): Promise<void> {
  const html = await engine.evaluate(
    async ({ privacy, report, runs }, given) => {
      const page = await report.reportOfGroup(given.group, { withText: given.withText });
      const { setId } = (await runs.progress(given.group)).runs[0]!;
      await privacy.recordExport({ what: 'Saved report', setId }, page.length);
      return page;
    },
    { group, withText },
  );
  writeFileSync(path, html);
}

/** Returns the exit status. */
export async function run(paths: string[], options: Options): Promise<number> {
  const command = commandOf(options);
  // Better to fail now than after a run that was paid for.
  if (options.report !== undefined) checkWritable(options.report);
  return withApp(options, async (app) => {
    await openWorkspace(app, Boolean(options.profile));
    for (const model of [...command.spec.candidates, ...command.spec.graders]) {
      if (model.connection.url) {
        model.prices ??= await app.engine.evaluate(
          ({ models }, connection) => models.pricesFor(connection),
          model.connection,
        );
        continue;
      }
      const weights = await app.files(partsOf(model.connection.name));
      model.connection = await app.engine.evaluate(
        ({ device }, files) => device.connectionToFiles(files),
        weights,
      );
    }
    const [files, answers] = [await app.files(paths), await app.files(options.answers)];
    const warnings = await app.engine.evaluate(
      (engine, given) => engine.command.announce(given.files, given.answers, given.command),
      { files, answers, command },
    );
    for (const line of warnings) console.error(line);
    if (command.checksGraders) console.error('Checking the grader on eight plain items.');
    const group = await app.engine.evaluate(({ command }) => command.begin());
    if (options.batch) await exchangeBatches(app, group, options.results, options.batch);
    else await followProgress(app, group);

    // As one string: the browser's own way of returning objects is many times slower.
    const json = await app.engine.evaluate(
      async ({ command }, given) => JSON.stringify(await command.outcome(given.group, given.hasPlan)),
      { group, hasPlan: command.plan !== undefined },
    );
    console.log(json);
    if (options.report) await writeReport(app, group, options.report, options['report-text']);
    const outcome = JSON.parse(json) as Outcome;
    for (const line of [
      ...outcome.warnings,
      ...outcome.finding,
      ...(outcome.plan ? [outcome.plan.summary] : []),
    ])
      console.error(line);
    if (outcome.unfinished) throw new Error(outcome.unfinished);
    const hasUnscored = outcome.runs.some(({ results }) => results.some(({ score }) => score === null));
    return hasUnscored || outcome.plan?.passed === false ? 3 : 0;
  });
}
