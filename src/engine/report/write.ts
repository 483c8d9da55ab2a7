import { runsOfGroup } from '../runs/store';
import { gather } from './gather';
import { withoutText } from './withhold';

export interface ReportOptions {
  /** Quote private cases, their answers and their verdicts. Public ones are always quoted. */
  withText?: boolean;
}

/** The report on some runs of one case set, as a whole HTML file. */
export async function reportOf(ids: string[], { withText = false }: ReportOptions = {}): Promise<string> {
  const [study, { reportHtml }] = await Promise.all([gather(ids), import('../../reports/html')]);
  return reportHtml(study.set.private && !withText ? withoutText(study) : study);
}

export async function reportOfGroup(group: string, options?: ReportOptions): Promise<string> {
  const ids = (await runsOfGroup(group)).map(({ id }) => id);
  return reportOf(ids, options);
}
