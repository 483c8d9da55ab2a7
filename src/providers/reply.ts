import type { Reply } from '../domain/provider';
import { withoutReasoning } from '../domain/reasoning';

export const replied = (reply: Reply): { ok: true; value: Reply } => ({
  ok: true,
  value: withoutReasoning(reply),
});

export const refused = (): { ok: true; value: Reply } => ({
  ok: true,
  value: { text: '', finish: 'refused' },
});
