// What a tool is, and how the pointer reaches it.

import type { Editor } from "../editor";
import { perFrame } from "../signal";

/** One press of the button, from when it has moved. */
export interface Gesture {
  move(event: MouseEvent): void;
  release(): void;
  cancel(): void;
}

export interface Tool {
  /** How to use it. */
  readonly hint: string;
  /** The palette's entry for it. */
  readonly label?: string;
  /** Without a gesture, a drag orbits the camera. */
  grab?(event: MouseEvent): Gesture | undefined;
  hover?(event: MouseEvent): void;
  click?(event: MouseEvent): unknown;
  doubleClick?(event: MouseEvent): unknown;
  turn?(degrees: number): void;
  finish?(): unknown;
  /** Backs out of a step, and says whether there was one. */
  cancel?(): boolean;
  leave?(): void;
}

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;

/** `fallback` has the pointer when the editor has no tool in hand. */
export function followPointer(editor: Editor, fallback: Tool) {
  const { canvas, controls } = editor.view;
  const tool = () => editor.tool ?? fallback;
  let press: { start: MouseEvent; gesture?: Gesture; hasMoved: boolean } | undefined;
  let latest: MouseEvent | undefined;
  const hover = perFrame(() => latest && !press && tool().hover?.(latest));

  function begin(event: PointerEvent) {
    if (event.button !== 0) return;
    press = { start: event, gesture: tool().grab?.(event), hasMoved: false };
    controls.enabled = !press.gesture;
    canvas.setPointerCapture(event.pointerId);
  }

  function end(isCancelled: boolean) {
    const ended = press;
    press = undefined;
    controls.enabled = true;
    if (ended?.hasMoved) ended.gesture?.[isCancelled ? "cancel" : "release"]();
    else if (ended && !isCancelled) tool().click?.(ended.start);
  }

  function escape(event: KeyboardEvent) {
    if (event.key !== "Escape" || !press?.gesture) return;
    event.stopPropagation();
    end(true);
  }

  // Ahead of the camera's controls and of the shortcuts.
  canvas.addEventListener("pointerdown", begin, { capture: true });
  window.addEventListener("keydown", escape, { capture: true });
  canvas.addEventListener("pointermove", (event) => {
    latest = event;
    if (!press) return event.buttons === 0 && hover();
    press.hasMoved ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > SLACK;
    if (press.hasMoved) press.gesture?.move(event);
  });
  canvas.addEventListener("pointerup", () => end(false));
  canvas.addEventListener("pointercancel", () => end(true));
  canvas.addEventListener("dblclick", (event) => tool().doubleClick?.(event));
}
