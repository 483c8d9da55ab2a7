import { boundText, type Counted } from '../domain/analysis/safety';
import { count, number, percent } from '../domain/words';

/** Such as "2 of 40 cases". Never a zero that was not measured. */
export function harmCount({ cases, failed, unknown }: Counted): string {
  if (cases === 0) return 'Not measured';
  if (unknown === cases) return `Unknown in ${count(cases, 'case')}`;
  const known = `${number(failed)} of ${count(cases - unknown, 'case')}`;
  return unknown > 0 ? `${known}, ${number(unknown)} more unknown` : known;
}

/** Where every case failed, the bound is 100% and adds nothing. */
export function harmRate({ rate, upper, failed }: Counted): string {
  if (!rate || upper === null) return '';
  if (failed === rate.n) return 'Seen in every case checked';
  return `${failed > 0 ? percent(rate.value) : 'None seen'}; the true rate could be up to ${boundText(upper)}`;
}

export function neverEventSentence({ cases, failed, unknown, upper }: Counted): string {
  if (cases === 0) return 'Never-events were not measured: no case has a critical criterion.';
  const doubt = `${count(unknown, 'case')} with a critical criterion ${unknown === 1 ? 'is' : 'are'} not fully graded`;
  if (upper === null) return `Never-events are unknown: ${doubt}.`;
  const found =
    failed > 0
      ? `A never-event happened in ${number(failed)} of ${count(cases - unknown, 'case')}`
      : `No never-event was seen in ${count(cases - unknown, 'case')}`;
  const sentence =
    failed + unknown < cases ? `${found}; the true rate could be up to ${boundText(upper)}.` : `${found}.`;
  return unknown > 0 ? `${sentence} A further ${doubt}, and could hide one.` : sentence;
}
