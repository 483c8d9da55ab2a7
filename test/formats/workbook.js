import { strToU8, zipSync } from 'fflate';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A cell is text, a number, or `{ attributes, value }` for what only Excel itself would write. */
function cellXml(cell, address) {
  if (cell === '') return '';
  if (typeof cell === 'string') return `<c r="${address}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
  const { attributes = '', value = cell, at = address } = cell;
  return `<c r="${at}"${attributes}><v>${value}</v></c>`;
}

function sheetXml({ rows, merged = [] }) {
  const body = rows.map(
    (row, y) =>
      `<row r="${y + 1}">${row.map((cell, x) => cellXml(cell, String.fromCharCode(65 + x) + (y + 1))).join('')}</row>`,
  );
  const merges = merged.map((range) => `<mergeCell ref="${range}"/>`);
  return `<worksheet><sheetData>${body.join('')}</sheetData><mergeCells>${merges.join('')}</mergeCells></worksheet>`;
}

/** A workbook written without Locum's own writer. Style 1 shows numbers as 000. */
export function workbook(sheets) {
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (xml) => sheets.map(xml).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${each(({ name }, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/s${n}.xml"/>`)}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
    ...Object.fromEntries(sheets.map((sheet, n) => [`xl/worksheets/s${n}.xml`, sheetXml(sheet)])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
