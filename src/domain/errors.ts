/** Only an error's name and message cross between threads, so each kind that the page acts on has a name. */

/** The workspace needs a passphrase, or the choice to keep nothing, before this can be stored. */
export class NeedsProtection extends Error {
  override name = 'NeedsProtection';
  override message = 'Set a passphrase before storing private cases or keys.';
}

/** The gate kept cases from a model. */
export class NotApproved extends Error {
  override name = 'NotApproved';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
