import { engine } from '../../../bridge/engine';
import { signatureOf } from '../../../domain/mapping';
import { stops } from '../../../domain/problems';
import type { Decisions, Preview } from '../../../engine/cases/import';
import type { Choices } from '../../../formats';
import { Action } from '../../state/action.svelte';

export const DOUBTS_SHOWN = 10;

export class ImportedFile {
  choices = $state<Choices>({});
  preview = $state.raw<Preview>();
  name = $state<string>();
  /** The user's word on each doubt. */
  signs = $state<('meant' | 'reversed' | undefined)[]>([]);
  /** The first doubt on the page of them that is shown. */
  doubtsFrom = $state(0);

  constructor(readonly file: File) {}

  get firstUnsettled(): number {
    return this.preview?.doubts.findIndex((_, index) => !this.signs[index]) ?? -1;
  }

  get signature(): string {
    return signatureOf(this.preview?.table?.columns ?? []);
  }
}

/** Files on their way in, with all that the user has decided about them. */
export class Importing {
  files = $state.raw<ImportedFile[]>([]);
  isPublic = $state(false);
  combine = $state(false);
  combinedName = $state('Combined cases');
  readonly reading = new Action();
  private latest = 0;

  readonly withCases = $derived(this.files.filter(({ preview }) => preview?.count));
  readonly count = $derived(this.withCases.reduce((sum, { preview }) => sum + preview!.count, 0));
  readonly isReadable = $derived(
    this.count > 0 &&
      this.files.every(({ preview }) => preview && !stops(preview.problems) && !preview.questions),
  );
  readonly unsettled = $derived(
    this.withCases.flatMap(({ preview, signs }) => preview!.doubts.filter((_, index) => !signs[index]))
      .length,
  );

  /** A corrected file keeps the columns as the user had matched them. */
  async start(files: File[]): Promise<void> {
    const matched = this.files.filter(({ choices }) => choices.mapping);
    this.files = files.map((file) => new ImportedFile(file));
    await this.read();
    for (const file of this.files)
      file.choices.mapping ??= matched.find(({ signature }) => signature === file.signature)?.choices.mapping;
    if (this.files.some(({ choices }) => choices.mapping)) await this.read();
  }

  async read(): Promise<void> {
    const { files } = this;
    const turn = ++this.latest;
    const choices = files.map((each) => $state.snapshot(each.choices));
    const previews = await this.reading.run(() =>
      engine.cases.preview(
        files.map(({ file }) => file),
        choices,
      ),
    );
    if (turn === this.latest)
      files.forEach((file, index) =>
        Object.assign(file, { preview: previews?.[index], signs: [], doubtsFrom: 0 }),
      );
  }

  decisions(into: string | undefined): Decisions {
    return {
      files: this.files.map(({ name, preview, signs }) => {
        const said = (word: string) => [...signs.keys()].filter((index) => signs[index] === word);
        return { name: name ?? preview!.title, reversed: said('reversed'), meant: said('meant') };
      }),
      isPublic: this.isPublic,
      combinedName: this.combine ? this.combinedName : undefined,
      into,
    };
  }
}
