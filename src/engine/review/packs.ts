import { identityOf } from '../../domain/identity';
import { personOf, type Rater, type Rating, type Review, type Sheet } from '../../domain/review/review';
import type { Pack, Returned } from '../../formats/review/pack';
import { reviewRaters, reviewRatings, reviewSheets } from '../../storage/collections/reviews';
import { newRecoveryKey } from '../../storage/keys';
import { ROOT, write } from '../../storage/store';
import { sha256 } from '../hash';
import { setPassphrase } from '../workspace/passphrase';
import { requireProtection, state } from '../workspace/state';
import { saveRatings } from './by-hand';
import { fits } from './assignment';
import { allReviews, editing, getReview, putReview, raters, ratingId, ratings, sheets } from './store';
import { studyOf } from './study';

/** What these files hold is stored too, and shares its versions and migrations. */
const PARTS = { sheets: reviewSheets, raters: reviewRaters, ratings: reviewRatings };

const codecs = () => Promise.all([import('../../storage/age-file'), import('../../formats/review/pack')]);

async function sealed(content: Pack | Returned, passphrase: string): Promise<Blob> {
  const [{ encryptLines }, { linesOf }] = await codecs();
  return encryptLines(linesOf(content, PARTS), passphrase);
}

async function unsealed(file: Blob, passphrase: string): Promise<Pack | Returned> {
  const [{ decryptLines }, { readReviewFile }] = await codecs();
  return readReviewFile(decryptLines(file, passphrase), PARTS);
}

const digestOf = ({ form }: Review, { conversation, answers, criteria }: Sheet): Promise<string> =>
  sha256(identityOf([form, conversation, answers, criteria]));

const sheetsOf = async (review: Review): Promise<Map<number, Sheet>> =>
  new Map((await sheets.all(review)).map(({ item, sheet }) => [item, sheet]));

/** Four groups of a recovery key: too long to guess, and short enough to read out. */
const newPassphrase = (): string => newRecoveryKey().split('-').slice(0, 4).join('-').toLowerCase();

/** One share's sheets, under the review's passphrase, which is made with its first pack. */
export async function pack(id: string, share: number): Promise<Blob> {
  requireProtection();
  const review = await editing(async () => {
    const stored = await getReview(id);
    const keyed = { ...stored, passphrase: stored.passphrase ?? newPassphrase() };
    await write([putReview(keyed)]);
    return keyed;
  });
  const { createdAt, form, shares, passphrase } = review;
  const all = await sheetsOf(review);
  const rows = shares[share]!.map((item) => ({ item, sheet: all.get(item)! }));
  return sealed({ format: 'locum-review-pack', review: id, createdAt, form, share, rows }, passphrase);
}

/** Keeps a pack on a reviewer's computer. A new workspace is protected with the pack's own passphrase. */
export async function openPack(file: Blob, typed: string): Promise<string> {
  const passphrase = typed.trim();
  const content = await unsealed(file, passphrase);
  if (content.format !== 'locum-review-pack')
    throw new Error(
      'This file holds ratings. Merge it on the page of its review, on the computer that made the pack.',
    );
  const { review: id, createdAt, form, share, rows } = content;
  return editing(async () => {
    const known = (await allReviews()).find((review) => review.id === id);
    if (known?.versionId)
      throw new Error('This pack was made on this computer. Its review is in the list already.');
    const shares = Array.from({ length: Math.max(share + 1, known?.shares.length ?? 0) }, (_, n) =>
      n === share ? rows.map(({ item }) => item) : (known?.shares[n] ?? []),
    );
    const review: Review = { id, versionId: ROOT, createdAt, form, shares, passphrase };
    const held = await sheetsOf(review);
    for (const { item, sheet } of rows) {
      if (held.has(item) && (await digestOf(known!, held.get(item)!)) !== (await digestOf(review, sheet)))
        throw new Error('This pack differs from the one opened here before. Remove that one first.');
    }
    // A later pack leaves out any case that was purged since.
    const wanted = new Set(shares.flat());
    const isGone = ({ item }: { item: number }): boolean => !wanted.has(item);
    if (state() === 'open') await setPassphrase(passphrase);
    await write([
      ...(await sheets.all(review)).filter(isGone).map((row) => sheets.remove(review, row)),
      ...(await ratings.all(review)).filter(isGone).map((row) => ratings.remove(review, row)),
      ...rows.map((row) => sheets.put(review, row)),
      putReview(review),
    ]);
    return id;
  });
}

/** What was rated on a reviewer's computer, to send back. It holds no case. */
export async function returned(id: string): Promise<Blob> {
  const review = await getReview(id);
  const seen = await sheetsOf(review);
  const rows = await Promise.all(
    (await ratings.all(review)).map(async (rating) => ({
      ...rating,
      digest: await digestOf(review, seen.get(rating.item)!),
    })),
  );
  return sealed(
    { format: 'locum-review-ratings', review: id, raters: await raters.all(review), rows },
    review.passphrase!,
  );
}

export interface Merged {
  names: string[];
  /** New or changed. */
  added: number;
  known: number;
  /** Their case was changed or purged. */
  refused: number;
  /** Names that another reviewer here has too: they count as one person. */
  namesakes: string[];
}

/** Takes in ratings from a pack. Of two versions of a rating, the later stands, whatever the order of merging. */
export async function merge(id: string, file: Blob): Promise<Merged> {
  const { passphrase } = await getReview(id);
  if (!passphrase)
    throw new Error('No pack has been made from this review, so these ratings belong to another.');
  const content = await unsealed(file, passphrase).catch((error: Error) => {
    throw /passphrase/.test(error.message) ? new Error('This file belongs to another review.') : error;
  });
  if (content.format !== 'locum-review-ratings')
    throw new Error(
      'This is the pack itself. Ask the reviewer for the file from “Save ratings to send back”.',
    );
  if (content.review !== id) throw new Error('This file belongs to another review.');
  return editing(() => takeIn(id, content));
}

async function takeIn(id: string, content: Returned): Promise<Merged> {
  const study = await studyOf(await getReview(id));
  const { review } = study;
  const shown = await sheetsOf(review);
  const stored = new Map([...study.ratings.values()].flat().map((rating) => [ratingId(rating), rating.at]));
  const senders = content.raters.filter(({ share }) => review.shares[share]);
  const changed: Rating[] = [];
  const counts = { added: 0, known: 0, refused: 0 };
  for (const { digest, ...rating } of content.rows) {
    const sheet = shown.get(rating.item);
    const isSame = sheet && digest === (await digestOf(review, sheet)) && fits(rating, review.form, sheet);
    const isNew = rating.at > (stored.get(ratingId(rating)) ?? -1);
    const outcome =
      !isSame || !senders.some((each) => each.id === rating.rater) ? 'refused' : isNew ? 'added' : 'known';
    if (outcome === 'added') changed.push(rating);
    if (rating.state !== 'draft') counts[outcome]++;
  }
  const newcomers = senders.filter((sender) => !study.raters.some((each) => each.id === sender.id));
  const hasNamesake = ({ name }: Rater): boolean =>
    study.raters.some((each) => personOf(each.name) === personOf(name));
  if (newcomers.length > 0)
    await write(newcomers.map((rater) => raters.put(review, { ...rater, remote: true })));
  if (changed.length > 0) await saveRatings(study, changed);
  return {
    ...counts,
    names: senders.map(({ name }) => name),
    namesakes: newcomers.filter(hasNamesake).map(({ name }) => name),
  };
}
