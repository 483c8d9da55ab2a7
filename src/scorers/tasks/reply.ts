/** What all the readers of replies share: dropping decoration, and finding a stated answer. */

/** Text without markdown, LaTeX or odd spacing. A box or an answer tag becomes a stated answer. */
export const plain = (text: string): string =>
  text
    .replace(/10([⁻⁰¹²³⁴-⁹]+)/g, '10^$1')
    .normalize('NFKC')
    .replace(/\\(?:text|math)[a-z]*\s?\{([^{}]*)\}/g, '$1')
    .replace(/\\boxed\s?\{((?:[^{}]|\{[^{}]*\})*)\}|<answer>([^<]*)<\/answer>/gi, '\nAnswer: $1$2\n')
    .replace(/^```\w*|<\/?(?:b|i|strong|em|p)>|<\|\w+\|>|<\/s>|\\[()[\]]/gm, '')
    .replace(/^[^\S\n]*[*•][^\S\n]/gm, '- ')
    .replace(/^[^\S\n]*[#>]+[^\S\n]|[*`$]|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gmu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”„«»「」]/g, '"')
    .replace(/[−‐‑]/g, '-')
    .replace(/\\[,; ]|[^\S\n]+/g, ' ')
    .replace(/ ?\n[\n ]*/g, (gap) => (gap.indexOf('\n') === gap.lastIndexOf('\n') ? '\n' : '\n\n'))
    .trim();

/** Far longer than any answer; a model that loops is read by its start and its end. */
const READ_AT_EACH_END = 20_000;

/** What the candidate put forward, ready to be read. */
export function readable(text: string): string {
  if (text.length <= 2 * READ_AT_EACH_END) return plain(text);
  return plain(`${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}`);
}

const ANSWER_KEY = String.raw`(?:(?:final|correct|best|selected|predicted)[_ ]?)?(?:answers?(?:[_ ]?(?:choice|letter|idx|option))?|choice|option|labels?|entities|prediction|decision|result)`;
const VALUE = String.raw`"(?:[^"\\]|\\.)*"?|'[^']*'|\[[^\]]*\]|[^,{}\n]+`;
const FIELD = new RegExp(String.raw`(?:["']|[{,]\s?)(${ANSWER_KEY})["']?\s?:\s?(${VALUE})`, 'gi');

/** The value of the answer's field in a JSON reply. It is matched, not parsed, as models break their JSON. */
export function answerField(text: string): string | undefined {
  if (!text.includes('{')) return undefined;
  const fields = [...text.matchAll(FIELD)].filter(([whole]) => /^\W*["']|^\{/.test(whole));
  const field = fields.findLast(([, key]) => /answer/i.test(key!)) ?? fields.at(-1);
  return field?.[2]!
    .trim()
    .replace(/^["']|["']$/g, '')
    .replaceAll('\\n', '\n')
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

const ANSWER_WORDS =
  'answer|ans|antwort|lösung|réponses?|respuestas?|resposta|risposta|antwoord|odpowiedź|svar(?:et)?|cevap|yanıt|jawaban(?:nya)?|đáp án|ответ|відповідь|απάντηση|الإجابة|الجواب|התשובה|उत्तर';
const UNSPACED_ANSWER_WORDS = '答案|答え|正解|解答|回答|정답|답|คำตอบ';

/** The word "answer" in many languages, where it is not said of a wrong or supposed one. */
export const ANSWER_WORD = String.raw`(?:(?<![\p{L}]|(?:incorrect|wrong|other|each|every|to|falsche|mauvaise) )(?:${ANSWER_WORDS})(?![\p{L}])|${UNSPACED_ANSWER_WORDS})`;

const STATED = new RegExp(
  String.raw`${ANSWER_WORD}(?: ?:| (?:is|are|ist|est|es)(?: ?:| )|[是为は]:?)\s*`,
  'giu',
);

/** What follows the last "Answer:", or the JSON answer, up to the end of its paragraph. */
export function statedAnswer(text: string): string | undefined {
  const field = answerField(text);
  if (field !== undefined) return field;
  const cue = [...text.matchAll(STATED)].at(-1);
  return cue && text.slice(cue.index + cue[0].length).split('\n\n', 1)[0];
}

export const sentencesOf = (text: string): string[] =>
  text.split(/(?<=[^\s.]{2}[.!?])\s+|\n+|(?<=。)/).filter((sentence) => sentence.trim());

const DENIED_BEFORE =
  /(?:\b(?:not|no|never|neither|nor|without|unlike|unlikely|than|excludes?|excluding|instead of|rules? out|ruled out|against|nicht|kein\w*|pas)|n't|不是|排除)(?: (?:be|an?|the|of|for|to|any|option|choice|evidence|signs?|likely|show|have|consistent|with|suggest|indicate))* ?["'(]?$/i;
const DENIED_AFTER =
  /^["')]?(?:,? (?:(?:is|are|was|seems|would be|can be) (?:also |clearly |therefore )?(?:not|incorrect|wrong|false|unlikely|less|absent|excluded|ruled out)|isn't|does not|doesn't|cannot|ist falsch|est fausse|es incorrecta)\b| ?[:(–-] ?(?:no|false|absent|incorrect|wrong|not \w+)(?:$|[\n.,;)]))/i;

/** Whether the words around `text.slice(start, end)` reject it. */
export const isDenied = (text: string, start: number, end: number): boolean =>
  DENIED_BEFORE.test(text.slice(Math.max(0, start - 60), start)) ||
  DENIED_AFTER.test(text.slice(end, end + 60));
