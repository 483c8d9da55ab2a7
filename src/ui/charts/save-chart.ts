import { type Chart, standalone } from '../../presentation/charts/svg';

/** Sharp enough to print, and the tallest canvas that every browser allows. */
const [SCALE, MOST_PIXELS] = [3, 16_000];

export const svgOf = (chart: Chart): Blob => new Blob([standalone(chart)], { type: 'image/svg+xml' });

export async function pngOf(chart: Chart): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(standalone(chart))}`;
  await image.decode();
  const scale = Math.min(SCALE, MOST_PIXELS / image.height);
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
