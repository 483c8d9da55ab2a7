import type { Model } from '../model';

export const failedCheck = ({ check }: Model): boolean => check !== undefined && check.right < check.of;
