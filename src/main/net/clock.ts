/** Time is passed in, so that tests move it instead of sleeping. */
export interface Clock {
  /** Milliseconds since 1970. It can jump: the computer sleeps, and people set their clocks. */
  now(): number;
  /** Milliseconds of running, from any start. It never jumps, and may stand still during a sleep, as timers do. */
  elapsed(): number;
  /** Runs `action` once after `ms`; the answer cancels it. */
  after(ms: number, action: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, action) {
    const timer = setTimeout(action, ms);
    return () => clearTimeout(timer);
  },
};

/** How much is left of `ms` counted from `since`. A clock that was set back never makes the wait longer than `ms`. */
export function timeLeft(now: number, since: number, ms: number): number {
  return since > now ? 0 : Math.max(0, since + ms - now);
}
