// Keeps the drawing in step with the server: through this tab's edits, other tabs' and changes on disk.

import type { Drawing } from "./drawing";
import { ask, type Catalog, type Status, type Update } from "./protocol";
import { Signal } from "./signal";

/** How long the page is idle before it asks for the engine's own hash, in milliseconds. */
const AUDIT_DELAY = 1500;

export class Link {
  readonly updated = new Signal<Status>();
  /** Before a snapshot is applied. Models have new numbers from then on. */
  readonly restarted = new Signal<Catalog>();
  readonly lost = new Signal();
  status?: Status;
  version = 0;
  /** How often the drawing was found to differ from the engine's. */
  repairs = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private auditTimer = 0;

  constructor(private readonly drawing: Drawing) {}

  async start() {
    await this.inTurn(() => this.refetch());
    this.listen().catch(() => this.lost.emit());
  }

  /** Asks for a change, and resolves once it is in the drawing. */
  send(route: string, body: unknown = null): Promise<void> {
    return this.inTurn(async () => this.receive(await ask(route, body)));
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async listen() {
    for (;;) {
      const updates = await ask<Update[]>("updates", this.version);
      await Promise.all(updates.map((update) => this.inTurn(() => this.receive(update))));
    }
  }

  private async receive(update: Update) {
    if (update.version <= this.version) return;
    if (update.version > this.version + 1) {
      for (const missed of await ask<Update[]>("updates", this.version)) await this.applyOrRefetch(missed);
    }
    await this.applyOrRefetch(update);
  }

  private async applyOrRefetch(update: Update) {
    if (update.version <= this.version) return;
    if (!update.changes || update.version > this.version + 1) return this.refetch();
    this.apply(update);
    await this.check(update.hash);
  }

  private async refetch() {
    const [snapshot, catalog] = await Promise.all([ask<Update>("snapshot"), ask<Catalog>("catalog")]);
    this.drawing.clear();
    this.restarted.emit(catalog);
    this.apply(snapshot);
  }

  private apply({ version, changes, status }: Update) {
    if (changes) this.drawing.apply(changes);
    this.version = version;
    this.status = status;
    this.updated.emit(status);
    clearTimeout(this.auditTimer);
    this.auditTimer = window.setTimeout(() => this.audit().catch(() => this.lost.emit()), AUDIT_DELAY);
  }

  private async audit() {
    const { version, hash } = await ask<Update>("audit");
    await this.inTurn(async () => {
      if (version === this.version) await this.check(hash);
    });
  }

  private async check(hash: string) {
    if (hash === this.drawing.hash) return;
    this.repairs++;
    await this.refetch();
  }
}
