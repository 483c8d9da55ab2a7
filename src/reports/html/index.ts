import { count, dateTime } from '../../domain/words';
import { breakdowns } from './breakdowns';
import { checklist } from './checklist';
import { comparison, passMarks, safety } from './evidence';
import { finding, question } from './finding';
import { allCautions, limits } from './limits';
import { type Content, html, Markup } from './markup';
import { configuration, thePlan, whereDataWent } from './record';
import style from './report.css?inline';
import type { Study } from './study';
import { clinicianReview, trust } from './trust';
import { worstAnswers } from './worst';

const signatory = (role: string): Markup =>
  html`<div class="lines"><span>${role}</span><span>Signature</span><span>Date</span></div>`;

const SIGN_OFF = html`<section>
  <h2>The decision</h2>
  <p class="boxes">
    ${['Approved', 'Approved with conditions', 'More evidence needed', 'Not approved'].map(
      (choice) => html`<span>${choice}</span>`,
    )}
  </p>
  <div class="lines"><span>Model, conditions and date of review</span></div>
  ${['Evaluation lead', 'For the committee'].map(signatory)}
</section>`;

function masthead({ set, runs, madeAt, withText }: Study): Markup {
  const sizes = [...new Set(runs.map(({ run }) => run.cases))].sort((a, b) => a - b);
  const cases = `${sizes.length > 1 ? 'up to ' : ''}${count(sizes.at(-1)!, 'case')}`;
  const privacy = withText
    ? 'Confidential: the appendix quotes private cases'
    : 'Private cases, text left out';
  const origin = set.benchmark === 'example' ? 'Example: model-written cases' : 'Public cases';
  return html`<header>
    <p class="kicker">
      <span>Language model evaluation</span>
      <span class="${set.private && withText && 'missed'}">${set.private ? privacy : origin}</span>
    </p>
    <h1 dir="auto">${set.name}</h1>
    <p class="note">
      ${count(runs.length, 'model')} on ${cases} · Report made with Locum on ${dateTime(madeAt)}
    </p>
  </header>`;
}

const COMMITTEE = [question, finding, safety, passMarks, comparison, trust];
const APPENDIX = [
  allCautions,
  worstAnswers,
  breakdowns,
  clinicianReview,
  thePlan,
  configuration,
  whereDataWent,
  checklist,
];

type Part = (study: Study) => Content;

/** In a test of graders, these would pass off a grader's agreement as the quality of the answers. */
const ABOUT_ANSWERS: Part[] = [safety, comparison, worstAnswers, breakdowns, checklist];

const written = (parts: Part[], study: Study): Content =>
  parts.filter((part) => !(study.testsGraders && ABOUT_ANSWERS.includes(part))).map((part) => part(study));

/** One file that needs nothing else. Its own policy bars scripts and requests, whatever it came to hold. */
export const reportHtml = (study: Study): string =>
  html`<!doctype html>
    <html lang="en" class="${study.runs.length > 2 && 'crowded'}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Locum evaluation report</title>
        ${new Markup(`<style>${style}</style>`)}
      </head>
      <body>
        <main>
          <div class="sheet committee">
            ${masthead(study)}${written(COMMITTEE, study)}
            <div class="signed">${limits(study)}${SIGN_OFF}</div>
          </div>
          <div class="sheet appendix">
            <h1>Appendix</h1>
            ${written(APPENDIX, study)}
          </div>
        </main>
      </body>
    </html>`.source;
