import { parseArgs } from 'node:util';

export const USAGE = `locum [--port N] [--open]   serve the app on 127.0.0.1
locum cases FILE            print the cases as read, one JSON line each
locum run FILE              evaluate; JSON on stdout, progress on stderr

  --model NAME@URL          an API's base URL, or a path to a .gguf file; repeat it to compare
  --answers FILE            answers already collected: columns case, answer and optionally model
  --grader NAME@URL         likewise; up to three for a jury
  --check-grader            first have each grader judge eight plain items with known verdicts
  --limit N  --seed N       a random subset of the cases
  --repeats K               tries at each case
  --grading each|quick      one call for each criterion (default), or one for each case with an audit
  --prompt STYLE            direct (default), reasoned or few-shot, for exams and tasks
  --stop-early              end a comparison once it is clear
  --template FILE           match HealthBench's published set-up, with its grader template
  --cap DOLLARS             pause before spending more
  --allow ORIGIN            private cases may go there (a loopback URL is allowed)
  --public                  the cases are public
  --profile DIR             keep the workspace; the same command again resumes a run, and retries what failed
  --mend                    go on with the profile's unfinished run, on the models as now given
  --anew                    start a new run, although the last one is unfinished
  --batch DIR               write the open calls there as batch files, in place of making them (needs --profile)
  --results FILE            read a batch's results first; repeat it for several
  --plan FILE               judge the results by its pass marks
  --report FILE             also write the HTML report; --report-text puts private cases' text in it
  --reply ID=VALUE          answer a question that the importer asks
  --model-provider ID       --grader-provider ID        the API, where the URL does not tell
  --model-option KEY=VALUE  --grader-option KEY=VALUE   a setting, price or provider option
  --browser PATH            Chrome, Edge or Chromium

Environment: LOCUM_MODEL_KEY, LOCUM_GRADER_KEY, LOCUM_PASSPHRASE
Exit status: 0 done, 1 could not run or was stopped, 3 done with unscored cases or a missed pass mark`;

const text = { type: 'string' } as const;
const list = { type: 'string', multiple: true, default: [] as string[] } as const;
const flag = { type: 'boolean', default: false } as const;

const OPTIONS = {
  ...{ help: { ...flag, short: 'h' }, port: text, open: flag, browser: text, profile: text, reply: list },
  ...{ model: list, 'model-provider': text, 'model-option': list, answers: list },
  ...{ grader: list, 'grader-provider': text, 'grader-option': list, template: text },
  ...{ limit: text, seed: text, repeats: text, grading: text, prompt: text, 'stop-early': flag, cap: text },
  ...{ mend: flag, anew: flag, 'check-grader': flag },
  ...{ allow: list, public: flag, batch: text, plan: text, report: text, 'report-text': flag, results: list },
} as const;

type Parsed = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;
export type Options = Parsed['values'];

export const parse = (args: string[]): Parsed =>
  parseArgs({ args, options: OPTIONS, allowPositionals: true });

export function numberIn(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (!/^\d+(\.\d+)?$/.test(value)) throw new Error(`${flag} needs a number, not “${value}”.`);
  return Number(value);
}

export function pairsIn(flag: string, values: string[]): Record<string, string> {
  const pairs = values.map((value) => {
    const [, key, rest] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
    if (!key) throw new Error(`${flag} needs KEY=VALUE, not “${value}”.`);
    return [key, rest];
  });
  return Object.fromEntries(pairs);
}
