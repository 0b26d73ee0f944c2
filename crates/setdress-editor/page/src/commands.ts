// What can be done to the selection and the scene, by a key or a button.

import { Vector3 } from "three";
import type { Editor } from "./editor";
import { add, type Edit, set } from "./edits";
import { headingOf, snap, triple, turned, vector } from "./geometry";
import { ask, type Details, type Pose, request, type Triple } from "./protocol";
import { isGroup, join, nameOf, ownerOf, parentOf, type Thing } from "./scene";
import { roomWithin, sizeOf } from "./templates";

export class Commands {
  /** Keys may come faster than the poses that they build on. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly editor: Editor) {}

  /** With nothing selected, a scene of one building is rerolled whole. */
  reroll() {
    const { selection, scene } = this.editor;
    if (selection.length === 0 && scene.owners.size === 1) this.editor.select(...scene.owners.keys());
    return this.each((id) => ({ op: "reroll", id: this.hostOf(id) }));
  }

  remove() {
    return this.each((id) => ({ op: "remove", id }));
  }

  pin() {
    return this.each((id) => ({ op: "pin", id, on: !this.isPinned(id) }));
  }

  links() {
    return this.each((id) => ({ op: "links", id, on: !this.hasLinks(id) }));
  }

  turn(degrees: number) {
    return this.each(async (id) => {
      const node = this.editor.placement(id);
      if (node)
        return { op: "move", id, yaw: snap(headingOf(node) + (this.editor.piece(node.name)?.front ?? 0) + degrees) };
      const { at, yaw } = await this.poseOf(id);
      const arm = turned(this.middleOf(id), yaw);
      return { op: "move", id, at: triple(vector(at).add(arm).sub(turned(arm, degrees))), yaw: (yaw + degrees) % 360 };
    });
  }

  /** `by` is in the world. */
  async shifted(id: string, by: Vector3): Promise<Triple> {
    let parentYaw = 0;
    for (let above = parentOf(id); above; above = parentOf(above)) {
      parentYaw += this.editor.scene.find(above)?.entity.yaw ?? 0;
    }
    return triple(vector((await this.poseOf(id)).at).add(turned(by, -parentYaw)));
  }

  nudge(by: Vector3) {
    return this.each(async (id) => ({ op: "move", id, at: await this.shifted(id, by) }));
  }

  /** Each copy stands beside its original, and is selected in its place. */
  async copy() {
    const { editor } = this;
    const copies: string[] = [];
    await this.each(async (id) => {
      const name = editor.scene.freeName(parentOf(id), nameOf(id));
      const width = editor.view.boundsOf(editor.drawing.bodyOf(id)).getSize(new Vector3()).x;
      copies.push(join(parentOf(id), isGroup(id) ? `@${name}` : name));
      return {
        op: "copy",
        id,
        as: name,
        at: await this.shifted(id, new Vector3(snap(width * 1.1 + 0.05, 0.05), 0, 0)),
      };
    });
    if (copies.every((id) => editor.exists(id))) editor.select(...copies);
  }

  async group() {
    const { editor } = this;
    const parent = parentOf(editor.selection[0] ?? "");
    if (editor.selection.length < 2 || editor.selection.some((id) => parentOf(id) !== parent)) {
      return editor.complain("Shift-click two or more things in one room, or outdoors, to group them");
    }
    const name = editor.scene.freeName(parent, "group");
    if (await editor.edit({ op: "group", ids: editor.selection, name })) editor.select(join(parent, `@${name}`));
  }

  async split() {
    const members = this.editor.selection.flatMap((id) => this.editor.scene.members(id));
    await this.each((id) => ({ op: "split", id }));
    this.editor.select(...members);
  }

  /** A room that fills its house follows it. */
  async resize({ id, entity: { shell, rooms = [] } }: Thing, size: Triple) {
    const { editor } = this;
    const filling = shell && rooms.find((room) => String(room.size) === String(roomWithin(shell).size));
    if (!(await editor.edit({ op: "resize", id, size })) || !filling) return;
    const resized = editor.scene.find(id)?.entity.shell;
    if (resized) await editor.edit(set(join(id, filling.id), roomWithin(resized)));
  }

  /** A house that has no room is given one. */
  async stepInside(id: string) {
    const { editor } = this;
    const { shell, rooms } = editor.scene.find(id)?.entity ?? {};
    const name = rooms?.[0]?.id ?? editor.scene.freeName(id, "room");
    if (!rooms?.length && !(shell && (await editor.edit(add(id, "room", { id: name, ...roomWithin(shell) }))))) return;
    editor.select(join(id, name));
    await editor.focus();
  }

  async export() {
    try {
      const href = URL.createObjectURL(await (await request("export")).blob());
      const download = `${this.editor.link.status?.file.replace(/^.*[/\\]|\.json$/g, "")}.glb`;
      Object.assign(document.createElement("a"), { href, download }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      this.editor.complain(error);
    }
  }

  isPinned(id: string): boolean {
    const host = this.hostOf(id);
    return this.editor.scene.find(host)?.entity.pins?.some((pin) => join(host, pin.id) === id) ?? false;
  }

  hasLinks(id: string): boolean {
    return this.editor.scene.members(id).some((member) => this.editor.scene.find(member)?.entity.links !== false);
  }

  /** For a placement, the thing in the scene whose rules placed it. Anything else is its own. */
  hostOf(id: string): string {
    const node = this.editor.placement(id);
    if (!node) return id;
    return node.kind === "prop" ? id.split("/", 3).join("/") : ownerOf(id);
  }

  private async poseOf(id: string): Promise<Pose> {
    const { at, yaw = 0 } = this.editor.scene.find(id)?.entity ?? {};
    if (at) return { at: at.length === 2 ? [at[0], 0, at[1]] : at, yaw };
    const { pose } = await ask<Details>("inspect", id);
    if (!pose) throw new Error("This can only be dragged");
    return pose;
  }

  /** What a thing turns about, in its own frame. A room's origin is its corner. */
  private middleOf(id: string): Vector3 {
    const entity = this.editor.scene.find(id)?.entity;
    if (entity?.shell) return sizeOf(entity.shell).middle;
    const size = entity?.size ?? entity?.rooms?.[0]?.size;
    return size ? new Vector3(size[0] / 2, 0, size[2] / 2) : new Vector3();
  }

  private each(editOf: (id: string) => Edit | Promise<Edit>): Promise<unknown> {
    const { editor } = this;
    const run = async () => {
      if (editor.selection.length === 0) throw new Error("Select something first");
      for (const id of editor.selection) await editor.edit(await editOf(id));
    };
    return (this.queue = this.queue.then(run).catch((error) => editor.complain(error)));
  }
}
