export interface Table {
  head: string[];
  /** The first cell names the row, and `href` leads to what is behind it. */
  rows: { cells: string[]; href?: string }[];
}

/** A picture and the figures behind it. `svg` shows no title, and is safe to put in a page: its text is escaped. */
export interface Chart {
  title: string;
  svg: string;
  height: number;
  /** The same picture laid out for a tablet, where `svg` would shrink until its text was hard to read. */
  narrow(): string;
  table: Table;
}

export const WIDTH = 880;
export const NARROW = 700;

/** The page's theme, or ink on white where there is none. */
export const COLOUR = {
  ink: 'var(--ink, #1c2329)',
  muted: 'var(--muted, #56616b)',
  line: 'var(--line, #d5dade)',
  accent: 'var(--accent, #0b6577)',
  danger: 'var(--danger, #b3261e)',
  good: 'var(--good, #1d6b3a)',
  paper: 'var(--paper, #ffffff)',
};

/** XML has no way to write most control characters or half of a surrogate pair. */
const escape = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export type Attributes = Record<string, string | number | undefined>;

/** The children are markup; words go in through `text` and `group`. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return '';
    return ` ${key}="${typeof value === 'number' ? Math.round(value * 10) / 10 : escape(value)}"`;
  });
  return `<${name}${written.join('')}>${children.join('')}</${name}>`;
}

export const text = (words: string, x: number, y: number, more: Attributes = {}): string =>
  element('text', { x, y, dy: '0.35em', ...more }, escape(words));

export const rule = (x1: number, y1: number, x2: number, y2: number, more: Attributes = {}): string =>
  element('line', { x1, y1, x2, y2, stroke: COLOUR.line, ...more });

/** Marks with a tooltip, and a link if `href` is a place in the app. */
export function group(tip: string, href: string | undefined, ...children: string[]): string {
  const title = element('title', {}, escape(tip));
  return href?.startsWith('#')
    ? element('a', { href, 'aria-label': tip }, title, ...children)
    : element('g', {}, title, ...children);
}

/** There is no font to measure in a worker, so this errs on the wide side. */
export const widthOf = (words: string): number =>
  [...words].reduce((sum, sign) => sum + (sign >= '\u2E80' ? 13.5 : /[\p{Lu}mw%]/u.test(sign) ? 9.6 : 7), 0);

/** Cuts the middle, because the names of two models often differ only at the end. */
export function fit(words: string, width: number): string {
  if (widthOf(words) <= width) return words;
  const signs = [...words];
  const keep = Math.max(1, Math.floor((signs.length * (width - 12)) / widthOf(words) / 2));
  return `${signs.slice(0, keep).join('')}…${signs.slice(-keep).join('')}`;
}

const paper = (height: number): string => element('rect', { width: WIDTH, height, fill: COLOUR.paper });

export const frame = (title: string, width: number, height: number, ...children: string[]): string =>
  element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      role: 'group',
      'aria-label': title,
      'font-family': 'system-ui, Segoe UI, Arial, sans-serif',
      'font-size': 13,
      fill: COLOUR.ink,
    },
    ...children,
  );

const TITLE_HEIGHT = 36;

/** As a file: with its title, on white, and without the CSS variables that Word and drawing programs do not know. */
export const standalone = ({ title, svg, height }: Chart): string =>
  frame(
    title,
    WIDTH,
    height + TITLE_HEIGHT,
    paper(height + TITLE_HEIGHT),
    text(fit(title, WIDTH * 0.9), 4, 18, { 'font-size': 14, 'font-weight': 600 }),
    element('g', { transform: `translate(0 ${TITLE_HEIGHT})` }, svg),
  ).replace(/(fill|stroke)="var\(--\w+, (#\w+)\)"/g, '$1="$2"');
