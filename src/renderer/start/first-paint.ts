/** A hidden page gets no frames. */
const LONGEST_WAIT_MS = 200;

/** Code that is loaded any sooner runs ahead of the first frame, and holds it back. */
export function afterFirstPaint(): Promise<void> {
  return new Promise((resolve) => {
    // The second frame begins only when the first has been drawn.
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
