import type { Clock } from '../../../src/main/net/clock.ts';
import type { Practice } from '../../support/practice.ts';
import type { Interceptor } from '../../support/proxy.ts';
import { startRig } from '../../support/rig.ts';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
export const YEAR = 365 * DAY;

interface Timer {
  due: number;
  action: () => void;
  handle?: NodeJS.Timeout;
}

/** The real time and a computer's clock. Both run by themselves, and a trial can hurry them or part them. */
export class Times implements Clock {
  /** How far the computer's clock is ahead. */
  error = 0;
  readonly #timers = new Set<Timer>();
  #awake = 0;
  #asleep = 0;

  real(): number {
    return Date.now() + this.#awake + this.#asleep;
  }

  now(): number {
    return this.real() + this.error;
  }

  elapsed(): number {
    return performance.now() + this.#awake;
  }

  after(ms: number, action: () => void): () => void {
    const timer: Timer = { due: this.elapsed() + ms, action };
    this.#timers.add(timer);
    this.#arm(timer);
    return () => {
      clearTimeout(timer.handle);
      this.#timers.delete(timer);
    };
  }

  /** Time passes at once, and timers with it. */
  pass(ms: number): void {
    this.#awake += ms;
    for (const timer of this.#timers) this.#arm(timer);
  }

  /** Time passes at once, and timers stand still. */
  sleep(ms: number): void {
    this.#asleep += ms;
  }

  #arm(timer: Timer): void {
    clearTimeout(timer.handle);
    timer.handle = setTimeout(
      () => {
        this.#timers.delete(timer);
        timer.action();
      },
      Math.max(0, timer.due - this.elapsed()),
    );
  }
}

/** A user whose engine runs on the computer's clock, and whose servers date their answers by the real time. */
export async function startWorld(practice: Practice) {
  const rig = await startRig(practice, undefined, { standIns: true });
  const times = new Times();
  const servers = [rig.operator, rig.standIns, rig.wallet, ...Object.values(rig.nodes)];
  const dated: Interceptor = async (_request, forward) => {
    const answer = await forward();
    return { ...answer, headers: { ...answer.headers, date: new Date(times.real()).toUTCString() } };
  };
  for (const server of servers) server.intercept(dated);
  const open = () => rig.open({ clock: times });
  open();
  return {
    rig,
    times,
    open,
    async restart() {
      await rig.close();
      open();
    },
    disconnect: () => Promise.all(servers.map((server) => server.down())),
    reconnect: () => Promise.all(servers.map((server) => server.up())),
  };
}
export type World = Awaited<ReturnType<typeof startWorld>>;
