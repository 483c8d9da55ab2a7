// Graders straighten quotation marks, and drop emphasis and line breaks, even when they copy faithfully.
const plain = (text: string): string =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[*`]/g, '').replace(/\s+/g, ' ').trim();

/** Whether a grader's quote really is in the answer. */
export const occursIn = (answer: string, quote = ''): boolean =>
  plain(quote) !== '' && plain(answer).includes(plain(quote));
