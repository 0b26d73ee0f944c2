// The state that tools and panels share: the drawing, the selection and the tool in hand.

import { Drawing } from "./drawing";
import type { Edit } from "./edits";
import { Link } from "./link";
import { type Catalog, type Drawn, type Problem, Refusal } from "./protocol";
import { isGroup, ownerOf, roomOf } from "./scene";
import { Signal } from "./signal";
import type { Tool } from "./tools/tool";
import { View } from "./view/view";

export class Editor {
  readonly drawing = new Drawing();
  readonly scene = this.drawing.scene;
  readonly link = new Link(this.drawing);
  readonly view: View;
  readonly selected = new Signal();
  readonly retooled = new Signal();
  readonly refused = new Signal<Problem[]>();
  catalog: Catalog = { pieces: [], venues: [], grammars: [] };
  selection: string[] = [];
  /** In hand in place of plain selecting. */
  tool?: Tool;

  constructor(canvas: HTMLCanvasElement) {
    this.view = new View(canvas, this.drawing);
    this.view.models.failed.on((error) => this.complain(error));
    this.link.restarted.on((catalog) => {
      this.catalog = catalog;
      this.view.cutaway.pieces = new Map(catalog.pieces.map((piece) => [piece.name, piece]));
      this.view.models.forget();
    });
    this.link.updated.on(this.view.redraw);
  }

  piece(name: string) {
    return this.view.cutaway.pieces.get(name);
  }

  /** The node of `id`, if that is something which the rules placed. */
  placement(id: string): Drawn | undefined {
    const node = this.drawing.node(id);
    return node?.on === undefined ? undefined : node;
  }

  exists(id: string): boolean {
    return isGroup(id) ? this.scene.members(id).length > 0 : Boolean(this.scene.find(id) ?? this.placement(id));
  }

  /** Selecting something indoors opens its building, and selecting something outdoors closes it. */
  select(...ids: string[]) {
    this.selection = ids;
    const [first] = ids;
    if (first !== undefined) this.enter(this.scene.find(roomOf(first))?.noun === "room" ? roomOf(first) : undefined);
    this.selected.emit();
  }

  enter(room?: string) {
    if (room === this.view.cutaway.room) return;
    this.view.cutaway.room = room;
    this.view.recut();
  }

  use(tool?: Tool) {
    this.tool?.leave?.();
    this.tool = tool;
    this.retooled.emit();
  }

  /** Resolves to whether the server did it. If not, the reason is shown. */
  async send(route: string, body: unknown = null): Promise<boolean> {
    try {
      await this.link.send(route, body);
      return true;
    } catch (error) {
      this.complain(error);
      return false;
    }
  }

  async edit(edit: Edit): Promise<boolean> {
    const isDone = await this.send("edit", edit);
    if (!this.selection.every((id) => this.exists(id))) this.select(...this.selection.filter((id) => this.exists(id)));
    return isDone;
  }

  complain(error: unknown) {
    const message = error instanceof Error ? error.message : String(error);
    this.refused.emit(error instanceof Refusal ? error.problems : [{ severity: "error", message }]);
  }

  /** Frames the selection, or else the whole scene. */
  focus(): Promise<void> {
    const chosen = this.selection.flatMap((id) => this.drawing.bodyOf(id));
    const everything = () => this.drawing.all().filter((node) => !node.on && !ownerOf(node.id).startsWith("#"));
    return this.view.focus(chosen.length > 0 ? chosen : everything());
  }
}
