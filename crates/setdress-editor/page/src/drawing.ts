// All that the page is showing, and the hash of it. A change costs only as much as it holds.

import type { Changes, Drawn } from "./protocol";
import { isWithin, ownerOf, Scene } from "./scene";
import { Signal } from "./signal";

export class Drawing {
  readonly scene = new Scene();
  readonly added = new Signal<Drawn>();
  readonly removed = new Signal<Drawn>();
  /** With the id of a building, object, pond or path that is new, changed or gone. */
  readonly edited = new Signal<string>();
  private readonly byOwner = new Map<string, Map<string, Drawn>>();
  private sum = 0n;

  get hash(): string {
    return BigInt.asUintN(64, this.sum).toString(16).padStart(16, "0");
  }

  node(id: string): Drawn | undefined {
    return this.byOwner.get(ownerOf(id))?.get(id);
  }

  all(): Drawn[] {
    return [...this.byOwner.values()].flatMap((nodes) => [...nodes.values()]);
  }

  ownedBy(owner: string): Drawn[] {
    return [...(this.byOwner.get(owner)?.values() ?? [])];
  }

  /** A placement's node, or the fixed nodes of a thing or a group. */
  bodyOf(id: string): Drawn[] {
    const within = (member: string) =>
      this.ownedBy(ownerOf(member)).filter((node) => (node.on ? node.id === member : isWithin(node.id, member)));
    return this.scene.members(id).flatMap(within);
  }

  apply({ removed, added, owners }: Changes) {
    for (const id of removed) this.remove(id);
    for (const node of added) this.add(node);
    for (const [id, owner] of Object.entries(owners)) {
      if (owner) this.scene.owners.set(id, owner);
      else this.scene.owners.delete(id);
      this.edited.emit(id);
    }
  }

  clear() {
    const owners = Object.fromEntries([...this.scene.owners.keys()].map((id) => [id, null]));
    this.apply({ removed: this.all().map((node) => node.id), added: [], owners });
  }

  private add(node: Drawn) {
    this.remove(node.id);
    const owner = ownerOf(node.id);
    this.byOwner.set(owner, (this.byOwner.get(owner) ?? new Map()).set(node.id, node));
    this.sum += digestOf(node);
    this.added.emit(node);
  }

  private remove(id: string) {
    const node = this.node(id);
    if (!node) return;
    this.byOwner.get(ownerOf(id))?.delete(id);
    this.sum -= digestOf(node);
    this.removed.emit(node);
  }
}

const digestOf = (node: Drawn) => BigInt(`0x${node.digest ?? 0}`);
