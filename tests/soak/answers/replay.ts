import { setTimeout as sleep } from 'node:timers/promises';
import SQLite from 'better-sqlite3';
import { vi } from 'vitest';
import { type Engine, openEngine } from '../../../src/main/engine.ts';
import type { HttpAnswer, HttpRequest } from '../../../src/main/net/http.ts';
import { openSettings } from '../../../src/main/store/settings.ts';
import { CausewayError, hasCode } from '../../../src/shared/errors.ts';
import type { Profile } from '../../../src/shared/profile.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { factsIn, flawsIn, flawsInAnswer, flawsInFailure } from './findings.ts';
import type { Rogue } from './rogue.ts';
import type { Spoil } from './spoils.ts';
import type { Question, Tape } from './tape.ts';

/** Longer than the engine waits for anything, a wallet included. */
const NEVER_MS = 30 * 60_000;

/** Its time is in whole milliseconds, as the system's is. */
class WholeClock extends FakeClock {
  override after(ms: number, action: () => void): () => void {
    return super.after(Math.ceil(ms), action);
  }
}

export interface Stage {
  profile: Profile;
  tape: Tape;
  rogue: Rogue;
  /** When the tape's time stands. */
  now: number;
  /** An empty database. */
  blank: Buffer;
  dataDir: string;
}

/** An engine of its own, in memory and on a fake clock, whose every answer and event is looked at. */
export class Replay {
  readonly clock: FakeClock;
  readonly asked = new Map<string, Question>();
  readonly flaws: string[] = [];
  /** From the calls' answers; `announced` has those from events. */
  readonly facts = new Set<string>();
  readonly announced = new Set<string>();
  spoilFor: (question: Question) => Spoil | undefined = () => undefined;
  spoilt = 0;
  readonly #stage: Stage;
  readonly #engine: Engine;
  readonly #closing = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();
  #requests = 0;

  constructor(stage: Stage, database = stage.blank) {
    this.#stage = stage;
    this.clock = new WholeClock(stage.now);
    const write = (details: object, message: string) => {
      if ('err' in details && !(details.err instanceof CausewayError) && !this.#closing.signal.aborted)
        this.flaws.push(...flawsInFailure(`"${message}" in the log`, details.err));
    };
    this.#engine = openEngine({
      profile: stage.profile,
      builtIn: false,
      networkKey: 'trial',
      databaseFile: ':memory:',
      database: new SQLite(database),
      settings: openSettings(stage.dataDir, () => ({ store: {} })),
      version: '0.0.0',
      offline: false,
      log: { info: write, warn: write, error: write },
      clock: this.clock,
      http: { request: (request) => this.#request(request), close: async () => this.#closing.abort() },
    });
    this.#engine.subscribe((event) => {
      this.flaws.push(...flawsIn('an event', event));
      for (const fact of factsIn('an event', event)) this.announced.add(fact);
    });
  }

  readonly call: Engine['call'] = async (method, input) => {
    const answer = await this.#engine.call(method, input).catch((error: unknown) => {
      this.flaws.push(...flawsInFailure(method, error));
      throw error;
    });
    this.flaws.push(...flawsInAnswer(method, answer));
    for (const fact of factsIn(method, answer)) this.facts.add(fact);
    return answer;
  };

  /** Moves the clock whenever nothing else is left to happen, until `work` has ended. */
  async through<T>(work: Promise<T>): Promise<T> {
    let isOver = false;
    void Promise.allSettled([work]).then(() => (isOver = true));
    for (let passed = 0, step = 20; passed < NEVER_MS; passed += step, step = Math.min(Math.ceil(step * 1.5), 5000)) {
      await this.#rest();
      if (isOver) return work;
      await this.clock.advance(step);
    }
    throw new Error('It never ended');
  }

  close(): Promise<void> {
    return this.through(this.#engine.close());
  }

  /** The pool of nodes gathers calls on a real timer of a millisecond. */
  async #rest(): Promise<void> {
    for (let seen = -1; seen !== this.#requests || this.#underWay.size > 0; ) {
      seen = this.#requests;
      await Promise.allSettled(this.#underWay);
      await vi.dynamicImportSettled();
      await sleep(1);
    }
  }

  #awaited<T>(work: Promise<T>): Promise<T> {
    this.#requests += 1;
    this.#underWay.add(work);
    return work.finally(() => this.#underWay.delete(work));
  }

  async #request(request: HttpRequest): Promise<HttpAnswer> {
    const { tape, rogue } = this.#stage;
    const { questions, isBatch } = tape.questionsIn(request);
    for (const question of questions) this.asked.set(question.key, question);
    const spoils = questions.map((question) => this.spoilFor(question));
    const answers = await this.#awaited(Promise.all(questions.map((question) => tape.answer(question))));
    const texts = answers.map(({ text }, index) => {
      const numbered = isBatch ? text.replace('"id":1', `"id":${index + 1}`) : text;
      return spoils[index]?.edit?.(numbered) ?? numbered;
    });
    const answer = { ...(answers[0] as HttpAnswer), text: isBatch ? `[${texts.join()}]` : texts.join() };
    const spoil = spoils.find(Boolean);
    if (!spoil) return answer;

    this.spoilt += 1;
    const signal = AbortSignal.any([this.#closing.signal, request.signal ?? this.#closing.signal]);
    const delivered = rogue.deliver({ ...request, signal }, answer, spoil.delivery ?? 'whole');
    // Only the engine's clock ends this one.
    if (spoil.delivery === 'dripping' && request.timeoutMs === 0) return delivered;
    const [outcome] = await Promise.allSettled([this.#awaited(delivered)]);
    const isRefused = outcome.status === 'rejected' && hasCode(outcome.reason, 'badAnswer');
    if (spoil.isPastLimit && !isRefused && !signal.aborted) this.flaws.push('an answer past a limit was not refused');
    return delivered;
  }
}
