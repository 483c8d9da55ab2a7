import { parsePolicy } from '../domain/policy';

const LAST_SEEN = 'locum-policy';
const PATIENCE_MS = 5000;

/** The host's answer always decides. Only when it gives none, as when offline, does its last answer stand. */
async function policyText(): Promise<string | undefined> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const text = await fetch('policy.json', { cache: 'no-store', signal })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => localStorage.getItem(LAST_SEEN));
  try {
    localStorage.removeItem(LAST_SEEN);
    if (text !== null) localStorage.setItem(LAST_SEEN, text);
  } catch {
    // On a full disk there is no copy for next time, which allows less and never more.
  }
  return text ?? undefined;
}

export const policy = parsePolicy(await policyText());
