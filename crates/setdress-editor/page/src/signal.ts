/** Tells its listeners that something has happened. */
export class Signal<T = void> {
  private readonly listeners: ((value: T) => void)[] = [];

  on(listener: (value: T) => void) {
    this.listeners.push(listener);
  }

  emit(value: T) {
    for (const listener of this.listeners) listener(value);
  }
}

/** Runs `work` once before the next frame, however often it is asked for. */
export function perFrame(work: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      work();
    });
  };
}
