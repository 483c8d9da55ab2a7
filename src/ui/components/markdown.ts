import DOMPurify from 'dompurify';
import { Marked } from 'marked';

const asText = ({ raw }: { raw: string }): string =>
  Object.assign(document.createElement('p'), { textContent: raw }).innerHTML;

// Markup, links and images show as the text that was written: nothing in an answer can load or lead away.
const marked = new Marked({
  breaks: true,
  renderer: {
    html: asText,
    link: asText,
    image: asText,
    def: asText,
    checkbox: asText,
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
  },
  // Models write "~5 mg to ~10 mg", which is no strike-through, and "<code>", which is no tag.
  tokenizer: { del: () => undefined, tag: () => undefined },
});

const ALLOWED_TAGS = 'p br hr strong em code pre blockquote ul ol li table thead tbody tr th td'.split(' ');

/** Beyond these, parsing could stall the page or exhaust its stack. */
const LONGEST = 50_000;
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){20}|^[ \t]{200}/m;

const lettersIn = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0;

function formatted(markdown: string): DocumentFragment {
  // In "15*20*4 mg" the stars are multiplication.
  const html = marked.parse(markdown.replace(/(?<=\d)\*(?=\d)/g, '&#42;'), { async: false });
  return DOMPurify.sanitize(html, { ALLOWED_TAGS, ALLOWED_ATTR: ['start'], RETURN_DOM_FRAGMENT: true })!;
}

/** A reader must see all that the grader saw, so a text that formatting would lose words of is shown as written. */
export function rendered(markdown: string): DocumentFragment {
  const fragment =
    markdown.length > LONGEST || TOO_DEEP.test(markdown) ? new DocumentFragment() : formatted(markdown);
  if (!fragment.hasChildNodes() || lettersIn(fragment.textContent) < lettersIn(markdown)) {
    fragment.replaceChildren(
      Object.assign(document.createElement('p'), { textContent: markdown, className: 'as-written' }),
    );
  }
  for (const block of fragment.children) block.setAttribute('dir', 'auto');
  return fragment;
}

const LETTER = /[\p{L}\p{N}]/gu;

/** Marks a quote in rendered text. Only letters and digits are compared, as rendering has consumed the markup. */
export function highlight(root: Node, quote: string): void {
  const letters: { node: Text; at: number; char: string }[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode() as Text | null);) {
    for (const { 0: letter, index } of node.data.matchAll(LETTER)) {
      for (let unit = 0; unit < letter.length; unit++)
        letters.push({ node, at: index + unit, char: letter[unit]! });
    }
  }
  const wanted = (rendered(quote).textContent.match(LETTER) ?? []).join('');
  const start = letters
    .map(({ char }) => char)
    .join('')
    .indexOf(wanted);
  if (start < 0) return;
  for (const [node, own] of Map.groupBy(letters.slice(start, start + wanted.length), ({ node }) => node)) {
    const range = new Range();
    range.setStart(node, own[0]!.at);
    range.setEnd(node, own.at(-1)!.at + 1);
    range.surroundContents(document.createElement('mark'));
  }
}
