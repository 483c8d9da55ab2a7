import { readFiles } from '../../../src/formats';

export const read = async (name, text, replies) =>
  (await readFiles([new File([text], name)], { replies }))[0];

export const jsonLines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');

export const csv = (...rows) =>
  rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join()).join('\n');

export const errorsOf = ({ problems }) =>
  problems.filter(({ level }) => level === 'error').map(({ at, message }) => `${at}: ${message}`);
