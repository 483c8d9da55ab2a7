import DOMPurify from 'dompurify';
import { Marked } from 'marked';

const asText = ({ raw }: { raw: string }): string =>
  Object.assign(document.createElement('p'), { textContent: raw }).innerHTML;

// Markup, links and images show as the text that was written: nothing in an answer can load, lead away or hide.
const marked = new Marked({
  breaks: true,
  renderer: { html: asText, link: asText, image: asText, def: asText, checkbox: asText },
  // Models write "~5 mg to ~10 mg", which is no strike-through.
  tokenizer: { del: () => undefined },
});
marked.use({
  renderer: {
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
  },
});

const ALLOWED_TAGS = 'p br hr strong em code pre blockquote ul ol li table thead tbody tr th td'.split(' ');

/** Beyond this, parsing could stall the page. */
const LONGEST = 50_000;

export function rendered(markdown: string): DocumentFragment {
  const html =
    markdown.length > LONGEST
      ? `<pre>${asText({ raw: markdown })}</pre>`
      : marked.parse(markdown, { async: false });
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR: ['start'],
    RETURN_DOM_FRAGMENT: true,
  })!;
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
