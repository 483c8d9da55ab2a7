import { readFiles } from '../../src/formats';

export const read = async (content, options) => (await readFiles([new File([content], 'cases')], options))[0];

export const errorsOf = ({ problems }) =>
  problems.filter(({ level }) => level === 'error').map(({ at, message }) => [at, message]);
export const warningsOf = ({ problems }) =>
  problems.filter(({ level }) => level === 'warning').map(({ at, message }) => [at, message]);
