import * as v from 'valibot';

export const [text, number, flag] = [v.string(), v.number(), v.boolean()];
export const texts = v.array(text);
export const numbers = v.array(number);
export const role = v.picklist(['candidate', 'grader']);
export const turns = v.array(v.object({ role: v.picklist(['system', 'user', 'assistant']), content: text }));

/** For what a server sent, and is only shown: an odd value there must not make a paid reply unreadable. */
export const unchecked = <T>(): v.GenericSchema<unknown, T> => v.custom<T>(() => true);
