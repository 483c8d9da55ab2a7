import type { Turn } from '../domain/case';
import { Invalid, isBlank, isRecord, parsedJson, quoted, record, text } from './values';

const SPEAKERS: Record<Turn['role'], string> = {
  user: 'user|patient|human|caller|parent|carer|caregiver|pacjent|pacjentka|użytkownik|patientin|paciente',
  assistant: 'assistant|chatbot|bot|ai|model|gpt|agent|asystent|assistent|asistente',
  system: 'system|developer',
};
/** These ask when they speak alone, and answer when a patient speaks too. */
const CLINICIANS = 'doctor|nurse|clinician|physician|pharmacist|lekarz|pielęgniarka';
const ANYONE = [...Object.values(SPEAKERS), CLINICIANS].join('|');
const MARKER = new RegExp(`^[ \\t]*\\**(${ANYONE})\\**[ \\t]?[:：](?:\\*\\*)?`, 'gimu');
const MARKER_IN_LINE = /(?<=^|\s)(Patient|User|Assistant|Chatbot|Bot):/g;

const ROLES = new Map(
  Object.entries(SPEAKERS).flatMap(([role, names]) =>
    names.split('|').map((name) => [name, role as Turn['role']]),
  ),
);
const roleOf = (speaker: string) => ROLES.get(speaker.trim().toLowerCase());

function markersIn(typed: string) {
  const byLine = [...typed.matchAll(MARKER)];
  if (byLine.length !== 1 || byLine[0]!.index > 0) return byLine;
  // Enter leaves an Excel cell, so turns are often typed on one line.
  const inLine = [...typed.matchAll(MARKER_IN_LINE)];
  return inLine.length > 2 ? inLine : byLine;
}

function fromMarkers(typed: string): Turn[] {
  const found = markersIn(typed);
  if (found[0]?.index !== 0) {
    // People leave the first turn unmarked. Any other labels belong to a transcript or form that is quoted.
    const replied = found.length > 1 && roleOf(found[0]![1]!) === 'assistant';
    return replied ? fromMarkers(`User: ${typed}`) : [{ role: 'user', content: typed }];
  }
  const roles = new Set(found.map((marker) => roleOf(marker[1]!)));
  const clinician = roles.has('user') && !roles.has('assistant') ? 'assistant' : 'user';
  return found.map((marker, index) => ({
    role: roleOf(marker[1]!) ?? clinician,
    content: text(
      typed.slice(marker.index + marker[0].length, found[index + 1]?.index).trim(),
      `The text of turn ${index + 1}`,
    ),
  }));
}

function contentOf(value: unknown, what: string): string {
  if (!Array.isArray(value)) return text(value, what);
  return text(value.map((part) => text(isRecord(part) ? part.text : part, what)).join('\n'), what);
}

function fromMessage(value: unknown, index: number): Turn {
  const message = record(value, `Turn ${index + 1}`);
  const speaker = text(message.role ?? message.from ?? message.speaker, `The role of turn ${index + 1}`);
  const role = roleOf(speaker);
  if (!role)
    throw new Invalid(`Turn ${index + 1} has the role ${quoted(speaker)}. Use user, assistant or system.`);
  const content = contentOf(
    message.content ?? message.text ?? message.value,
    `The text of turn ${index + 1}`,
  );
  return { role, content };
}

function turnsOf(value: unknown): Turn[] {
  if (isRecord(value) && Array.isArray(value.messages)) return turnsOf(value.messages);
  if (Array.isArray(value)) return value.map(fromMessage);
  const typed = text(value, 'The conversation').trim();
  if (!/^(\[\s*\{\s*["'“]|\{\s*"messages")/.test(typed)) return fromMarkers(typed);
  const messages = parsedJson(typed);
  if (isBlank(messages))
    throw new Invalid('The conversation looks like a JSON list of messages, but is not valid JSON.');
  return turnsOf(messages);
}

/** Reads plain text, turns marked `Patient:` and `Assistant:`, or a list of messages. */
export function conversationOf(value: unknown): Turn[] {
  const turns = turnsOf(value);
  if (!turns.some((turn) => turn.role === 'user'))
    throw new Invalid('The conversation has no turn by the patient or user.');
  return turns;
}

const LABELS = { user: 'Patient', assistant: 'Assistant', system: 'System' };

/** The plainest text that reads back as exactly these turns. */
export function conversationText(turns: Turn[]): string {
  const exact = JSON.stringify(turns.map(({ role, content }) => ({ role, content })));
  const marked = turns.map(({ role, content }) => `${LABELS[role]}: ${content}`).join('\n\n');
  const readsBack = (typed: string) => {
    try {
      return !typed.includes('\r') && JSON.stringify(turnsOf(typed)) === exact;
    } catch {
      return false;
    }
  };
  return [turns[0]?.content ?? '', marked].find(readsBack) ?? exact;
}
