import { type Change, write } from '../../storage/store';
import { editing, getReview, keys, putReview, raters, ratings, reviews, rulings, sheets } from './store';

/** The changes that take these cases out of every review: their sheets, ratings and rulings. */
export async function forgetInReviews(versionId: string, positions: Set<number>): Promise<Change[]> {
  const changes: Change[] = [];
  for (const review of await reviews.all(versionId)) {
    const key = (await keys.get(versionId, review.id))!;
    const items = key.items.map((item) => (item && !positions.has(item.position) ? item : null));
    const isGone = ({ item }: { item: number }): boolean => !items[item];
    changes.push(
      keys.put(versionId, review.id, { ...key, items }),
      putReview({ ...review, shares: review.shares.map((share) => share.filter((item) => items[item])) }),
      ...(await sheets.all(review)).filter(isGone).map((row) => sheets.remove(review, row)),
      ...(await ratings.all(review)).filter(isGone).map((row) => ratings.remove(review, row)),
      ...(await rulings.all(review)).filter(isGone).map((row) => rulings.remove(review, row)),
    );
  }
  return changes;
}

/** Verdicts that it gave or corrected stay in their runs. */
export const remove = (id: string): Promise<void> =>
  editing(async () => {
    const review = await getReview(id);
    await write([
      ...[reviews, keys].map((collection) => collection.remove(review.versionId, id)),
      ...[sheets, raters, ratings, rulings].map((part) => part.remove(review)),
    ]);
  });
