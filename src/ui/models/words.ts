import type { Prices } from '../../domain/model';

const rate = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumFractionDigits: 4 });
const rough = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

export function priceLine(prices: Prices | undefined): string {
  if (!prices) return 'Not known';
  const { input, output } = prices;
  return input + output === 0 ? 'Free' : `${rate.format(input)} in, ${rate.format(output)} out`;
}

export const roughly = (n: number): string => rough.format(n);
