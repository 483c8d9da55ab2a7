import { engine } from '../../../bridge/engine';
import type { Weights } from '../../../domain/weights';

type Picker = { showDirectoryPicker?(options: { mode: 'readwrite' }): Promise<FileSystemDirectoryHandle> };

/** Writes a model's files into a new folder inside one that the user picks. False if they picked none. */
export async function saveToFolder(weights: Weights): Promise<boolean> {
  const picker = window as Picker;
  if (!picker.showDirectoryPicker) throw new Error('This browser cannot save a folder. Chrome and Edge can.');
  const parent = await picker.showDirectoryPicker({ mode: 'readwrite' }).catch((error) => {
    if (error.name !== 'AbortError') throw error;
  });
  if (!parent) return false;
  const folder = await parent.getDirectoryHandle(folderName(weights), { create: true });
  for (const file of await engine.device.filesOf(weights)) {
    const handle = await folder.getFileHandle(file.name, { create: true });
    await file.stream().pipeTo(await handle.createWritable());
  }
  return true;
}

export const folderName = ({ name }: Weights): string => name.replace(/[\\/:*?"<>|]/g, '-');
