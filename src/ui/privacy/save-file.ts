/** The one way for a file to leave the app. */
export async function saveFile(blob: Blob, name: string): Promise<void> {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
