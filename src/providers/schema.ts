/** The schema, with a rule for each string that may be anything. */
export const withStrings = <T>(schema: T, rule: object): T =>
  schema &&
  JSON.parse(JSON.stringify(schema), (_, part) =>
    part?.type === 'string' && !part.enum ? { ...rule, ...part } : part,
  );

/** A small model may repeat itself for ever in a verdict's reason. llama.cpp's grammars can make it go on. */
export const SHORT = { maxLength: 600 };
