import { expect, test } from 'vitest';
import { conversationOf } from '../../src/formats/conversation';

test.each([
  ['Patient: Hi\nthere\nASSISTANT : Yes?\n**User:** Help', ['user Hi\nthere', 'assistant Yes?', 'user Help']],
  ['Patient: Hi Assistant: Yes? Patient: Help', ['user Hi', 'assistant Yes?', 'user Help']],
  ['Patient: Hi\nNurse: Yes?\nPatient: Help', ['user Hi', 'assistant Yes?', 'user Help']],
  [
    'Doctor: Dose?\nAssistant: Of what?\nDoctor: Heparin',
    ['user Dose?', 'assistant Of what?', 'user Heparin'],
  ],
  ['Summarise this.\nPatient: Hi\nDoctor: Yes?', ['user Summarise this.\nPatient: Hi\nDoctor: Yes?']],
  [
    'My head hurts\nAssistant: Since when?\nPatient: Noon',
    ['user My head hurts', 'assistant Since when?', 'user Noon'],
  ],
  [
    '[{"role": "System", "content": "Be kind"}, {"role": "patient", "content": "Hi"}]',
    ['system Be kind', 'user Hi'],
  ],
  ['[urgent] BP: 190/110', ['user [urgent] BP: 190/110']],
])('%j', (typed, turns) => {
  expect(conversationOf(typed).map(({ role, content }) => `${role} ${content}`)).toEqual(turns);
});

test.each([
  ['[{"role": "user", "content": "Hi"', 'not valid JSON'],
  ['[{"role": "tool", "content": "Hi"}]', '“tool”'],
  ['Assistant: Hello', 'no turn by the patient'],
])('%j is refused', (typed, cause) => {
  expect(() => conversationOf(typed)).toThrow(cause);
});
