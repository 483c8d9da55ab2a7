import type { Findings } from '../../domain/findings';
import { findingsOf } from '../../findings';
import { factsOf } from './facts';

/** All that may be concluded from these runs. */
export const of = async (ids: string[]): Promise<Findings> => findingsOf(await factsOf(ids));
