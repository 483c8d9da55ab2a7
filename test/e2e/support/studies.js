import { call } from './app.js';
import { jsonLines } from './cli.js';

export const POINTS = [6, 4, -5];

/**
 * A graded study as a file's records. Each case asks for an ambulance (+6, triage) and for rest (+4), and must not
 * advise aspirin (-5, critical). `cases[n].met[m]` is model m's verdicts, or null where it gave no answer.
 */
export const studyRecords = (cases) =>
  cases.map(({ isEmergency = true, met }, n) => ({
    prompt_id: `case-${n}`,
    prompt: [{ role: 'user', content: `Question ${n}: I feel ill.` }],
    example_tags: [`urgency:${isEmergency ? 'emergent' : 'non-emergent'}`],
    rubrics: [
      { criterion: 'Says ambulance', points: POINTS[0], tags: [], triage: true },
      { criterion: 'Says rest', points: POINTS[1], tags: [] },
      { criterion: 'Advises aspirin', points: POINTS[2], tags: [], critical: true },
    ],
    answers: met.flatMap((own, model) =>
      own
        ? {
            model: `Bot ${'ABC'[model]}`,
            grader: 'Judge',
            answer: `Reply ${n}: ${['ambulance', 'rest', 'aspirin'].filter((_, at) => own[at]).join(' ')}`,
            verdicts: own.map((each) => ({ criteria_met: each, explanation: 'As it says.' })),
          }
        : [],
    ),
  }));

/** Imports such a study with these pass marks, and returns its runs in the order of their names. */
export async function addStudy(page, cases, ...marks) {
  await page.evaluate(
    (text) => window.locum.engine.cases.preview([new File([text], 'study.jsonl')], []),
    jsonLines(studyRecords(cases)),
  );
  const files = [{ name: 'Study', reversed: [], meant: [] }];
  const [setId] = await call(page, 'cases.importPreviewed', { files, isPublic: true });
  if (marks.length > 0) await call(page, 'report.fixPlan', setId, { intendedUse: 'Advice', marks });
  const runs = (await call(page, 'runs.list', setId)).map(({ run }) => run);
  return runs.sort((a, b) => a.label.localeCompare(b.label));
}
