import { engine } from '../../bridge/engine';
import type { Export } from '../../domain/ledger';

/** The one way for a file to leave the app. Browsers keep a list of file names, so put no case text in `name`. */
export async function saveFile(blob: Blob, name: string, about: Export = { what: 'File' }): Promise<void> {
  await engine.privacy.recordExport(about, blob.size);
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
