/** Markup that is safe to put in a page. Any other value is escaped on its way in. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | null | undefined | false | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (content === null || content === undefined || content === false) return '';
  if (typeof content === 'object') return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag for HTML and SVG. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, i) => part + render(values[i])).join(''));
}

export function section(title: string, ...content: Content[]): Markup {
  return markup`<section><h2>${title}</h2>${content}</section>\n`;
}

export function paragraph(...content: Content[]): Markup {
  return markup`<p>${content}</p>`;
}

export function list(items: readonly Content[]): Markup {
  return markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

/** A table this short is kept on one page. */
const SHORT_TABLE = 20;

/** Each row's first cell is its heading. */
export function table(
  caption: string,
  header: readonly string[],
  rows: readonly (readonly Content[])[],
): Markup {
  const line = ([first, ...rest]: readonly Content[]) =>
    markup`<tr><th scope="row">${first}</th>${rest.map((cell) => markup`<td>${cell}</td>`)}</tr>`;
  return markup`<table class="${rows.length <= SHORT_TABLE ? 'short' : 'long'}"><caption>${caption}</caption>
    <thead><tr>${header.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody></table>`;
}

/** Stands for what only the author can know. */
export function unfilled(what: string): Markup {
  return markup`<span class="unfilled"><b>Unfilled.</b> ${what}</span>`;
}
