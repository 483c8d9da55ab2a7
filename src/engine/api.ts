import { list as listSets } from './cases/store';
import { list as listModels } from './models/store';

type Operations = Record<string, (...args: unknown[]) => unknown>;

/** A subject's operations, whose code loads when one is first called. The home screen needs only those in `now`. */
function later<Subject extends object>(
  load: () => Promise<Subject>,
  now: Partial<NoInfer<Subject>> = {},
): Subject {
  const deferred =
    (name: string) =>
    async (...args: unknown[]) =>
      ((await load()) as Operations)[name]!(...args);
  return new Proxy(now as Subject, {
    get: (ready, name: string) => ready[name as keyof Subject] ?? deferred(name),
  });
}

// All that the page may ask of the engine.
export const cases = later(() => import('./cases'), { list: listSets });
export const command = later(() => import('./command'));
export const compare = later(() => import('./compare'));
export const device = later(() => import('./device'));
export const findings = later(() => import('./findings'));
export const models = later(() => import('./models'), { list: listModels });
export * as privacy from './privacy';
export const report = later(() => import('./report'));
export const review = later(() => import('./review'));
export const runs = later(() => import('./runs'));
export const tasks = later(() => import('./tasks'));
export const { openExample } = later(() => import('./example'));
export { attach } from './session';
