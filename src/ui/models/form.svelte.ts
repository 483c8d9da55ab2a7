import { serverAddress } from '../../domain/address';
import { type Connection, isLoopback, type Model, type ModelSettings, type Prices } from '../../domain/model';
import type { Preset } from '../../domain/presets';
import { listedAs, type ListedModel } from '../../domain/provider';
import type { Draft } from '../../engine/models/edit';

/** An emptied field holds null or '', where a model has no entry. */
const filled = <T extends object>(values: T): T =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => (value ?? '') !== '')) as T;

/** A model while it is being edited. Without a preset, it is one on this device. */
export class ModelForm {
  label: string;
  connection: Connection;
  settings: ModelSettings;
  prices: Partial<Prices>;
  ownPrices: boolean;
  key = $state('');
  keepsKey: boolean;
  /** What the server last offered, and the address that it was at. */
  listing = $state.raw<{ url: string; models: ListedModel[] }>();
  /** The version that a test reported, and the name that it was of. */
  tested = $state.raw<{ name: string; version?: string }>();
  private confirmedOrigin: string | undefined;

  constructor(
    private readonly start: Model,
    readonly preset: Preset | undefined,
    private readonly keyFrom?: string,
  ) {
    const options = Object.fromEntries(preset?.fields?.map(({ name }) => [name, '']) ?? []);
    this.label = $state(start.label);
    this.connection = $state({ ...start.connection, options: { ...options, ...start.connection.options } });
    this.settings = $state({ ...start.settings });
    this.prices = $state({ ...start.prices });
    this.ownPrices = $state(start.ownPrices ?? false);
    this.tested = { name: start.connection.name, version: start.version };
    this.keepsKey = $state(keyFrom !== undefined);
    this.confirmedOrigin = $state(start.confirmedLocal ? this.origin : undefined);
  }

  get id(): string {
    return this.start.id;
  }

  /** Empty while what is typed is no address. */
  get url(): string {
    try {
      return serverAddress(this.connection.url);
    } catch {
      return '';
    }
  }

  get origin(): string | undefined {
    return URL.parse(this.url)?.origin;
  }

  get hasStoredKey(): boolean {
    return this.keepsKey && this.origin === URL.parse(this.start.connection.url)?.origin;
  }

  get offered(): ListedModel[] | undefined {
    return this.listing?.url === this.url ? this.listing.models : undefined;
  }

  get forwardsTo(): string | undefined {
    const name = this.connection.name.trim();
    if (this.offered) return listedAs(this.offered, name)?.forwardsTo;
    const { connection, forwardsTo } = this.start;
    return name === connection.name && this.url === connection.url ? forwardsTo : undefined;
  }

  get mayBeLocal(): boolean {
    return this.origin !== undefined && isLoopback(this.origin) && !this.forwardsTo;
  }

  /** The user's word holds for one origin, and lapses when the address changes. */
  get confirmedLocal(): boolean {
    return this.mayBeLocal && this.confirmedOrigin === this.origin;
  }

  set confirmedLocal(isConfirmed: boolean) {
    this.confirmedOrigin = isConfirmed ? this.origin : undefined;
  }

  private typedPrices(): Prices | undefined {
    const { input, output, cachedInput, cacheWrite } = filled(this.prices);
    if (!this.ownPrices || input === undefined || output === undefined) return undefined;
    return { input, output, cachedInput: cachedInput ?? input, cacheWrite };
  }

  get model(): Model {
    const { provider, name, options = {} } = $state.snapshot(this.connection);
    return {
      id: this.id,
      label: this.label.trim() || name.trim() || (URL.parse(this.url)?.hostname ?? ''),
      connection: { provider, url: this.url, name: name.trim(), options: filled(options) },
      settings: filled($state.snapshot(this.settings)),
      prices: this.typedPrices(),
      ownPrices: this.ownPrices,
      version: this.tested?.name === name.trim() ? this.tested.version : undefined,
      confirmedLocal: this.confirmedLocal,
      forwardsTo: this.forwardsTo,
    };
  }

  /** Enough to ask the server for its list. It throws what is missing. */
  draft(): Draft {
    if (this.preset) serverAddress(this.connection.url);
    return { model: this.model, key: this.key, keyFrom: this.hasStoredKey ? this.keyFrom : undefined };
  }

  /** Enough to call the model. */
  whole(): Draft {
    const draft = this.draft();
    if (!draft.model.connection.name && this.preset?.group !== 'vendor')
      throw new Error(
        this.preset ? 'Choose a model from the server’s list, or type its name.' : 'Choose a model first.',
      );
    return draft;
  }
}
