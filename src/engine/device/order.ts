/**
 * The rank of a call to this device, where a change of model means loading it. Each model in turn takes a block of
 * cases. Blocks grow (1, 3, 5…), so the first result comes at once, and n cases load each model only √n times.
 */
export const rankOnDevice = (rank: number, model: number, models: number): number =>
  Math.floor(Math.sqrt(rank)) * models + model + rank / (rank + 1);
