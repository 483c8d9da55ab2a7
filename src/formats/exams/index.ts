import type { Format } from '../../domain/format';

export const examFormats: Format[] = [];
