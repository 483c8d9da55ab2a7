import type { Chart, Table } from '../../presentation/charts/svg';

/** HTML that is safe to write out. All else that reaches a template is text. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

// A direction override in a name would also reverse the figures after it.
const escape = (text: string): string =>
  text.replace(/[\u202d\u202e]/g, '').replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

function written(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(written).join('');
  return content === false ? '' : escape(String(content ?? ''));
}

export const html = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, index) => part + written(contents[index])).join(''));

/** The chart functions escape all text themselves. */
export const figure = ({ title, svg }: Chart): Markup =>
  html`<figure>
    <figcaption>${title}</figcaption>
    ${new Markup(svg)}
  </figure>`;

export const section = (title: string, ...body: Content[]): Markup =>
  html`<section>
    <h2>${title}</h2>
    ${body}
  </section>`;

export const heading = (title: string): Markup => html`<h3 dir="auto">${title}</h3>`;

/** Sentences run together; nothing at all if there are none. */
export function paragraph(...sentences: (string | false | undefined)[]): Content {
  const text = sentences.filter(Boolean).join(' ');
  return text && html`<p>${text}</p>`;
}

export const note = (text: Content): Markup => html`<p class="note">${text}</p>`;

export const list = (items: Content[]): Content =>
  items.length > 0 &&
  html`<ul>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;

/** A table's cell: what matters, and under it the detail. */
export const cell = (main: Content, detail: Content): Markup =>
  html`${main}${detail && html`<small>${detail}</small>`}`;

/** The first cell of a row names it. `even` columns share the width equally. */
export function grid(head: string[], rows: Content[][], layout: 'even' | 'fitted' = 'fitted'): Markup {
  const row = ([name, ...cells]: Content[]): Markup =>
    html`<tr>
      <th scope="row" dir="auto">${name}</th>
      ${cells.map((each) => html`<td>${each}</td>`)}
    </tr>`;
  return html`<table class="${layout}">
    <thead>
      <tr>
        ${head.map((name) => html`<th scope="col"><bdi>${name}</bdi></th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(row)}
    </tbody>
  </table>`;
}

export type ModelRow<T> = [name: Content, cellOf: (model: T) => Content];

const MOST_ABREAST = 5;

/** One column to a model. Where there are too many for the page, the table goes on below. */
export function byModel<T extends { label: string }>(
  corner: string,
  models: T[],
  rows: ModelRow<T>[],
): Content {
  const width = Math.ceil(models.length / Math.ceil(models.length / MOST_ABREAST));
  const parts = models.flatMap((_, at) => (at % width === 0 ? [models.slice(at, at + width)] : []));
  return parts.map((part) =>
    grid(
      [corner, ...part.map(({ label }) => label)],
      rows.map(([name, cellOf]) => [name, ...part.map(cellOf)]),
      'even',
    ),
  );
}

export const table = ({ head, rows }: Table): Markup =>
  grid(
    head,
    rows.map(({ cells }) => cells),
  );

export const facts = (pairs: [name: string, value: Content][]): Markup =>
  html`<dl>
    ${pairs.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd dir="auto">${value}</dd>`,
    )}
  </dl>`;
