import { CausewayError } from '../../../src/shared/errors.ts';
import type { Flow } from './flows.ts';
import { Replay, type Stage } from './replay.ts';
import type { Spoil } from './spoils.ts';
import type { Question } from './tape.ts';

const MENDING_ROUNDS = 3;

/** A flow on true answers. */
export interface Truth {
  flow: Flow;
  questions: Question[];
  facts: string[];
  /** With what its records showed on their way. */
  allowed: Set<string>;
}

export async function record(stage: Stage, flow: Flow): Promise<Truth> {
  const replay = new Replay(stage, flow.database);
  await replay.through(flow.run(replay));
  const questions = [...replay.asked.values()].sort((left, right) => left.kind.localeCompare(right.kind));
  // Solana numbers its drafts, so a repeat asks new questions. They are taped before their blockhash expires.
  for (let repeat = 0; flow.drafts && repeat < MENDING_ROUNDS; repeat++) await replay.through(flow.run(replay));
  await replay.close();
  if (replay.flaws.length > 0) throw new Error(`${flow.name}, on true answers: ${replay.flaws.join('\n')}`);
  if (flow.arrives && !replay.facts.has('record transfer.state = arrived'))
    throw new Error(`${flow.name} does not arrive on true answers`);
  return { flow, questions, facts: [...replay.facts], allowed: replay.facts.union(replay.announced) };
}

/** An operator that mends its list gives it a new version. */
const NEW_VERSION: Spoil = { edit: () => '{"msg":"Success","data":"mended"}' };

/** Runs a flow with the answers to one question spoilt, and then again on the same engine with true ones. */
export async function spoilAndMend(stage: Stage, { flow, facts, allowed }: Truth, { key }: Question, spoil: Spoil) {
  const replay = new Replay(stage, flow.database);
  async function runsToItsEnd(): Promise<boolean> {
    replay.facts.clear();
    try {
      await replay.through(flow.run(replay));
      return true;
    } catch (error) {
      if (!(error instanceof CausewayError)) replay.flaws.push(String(error));
      return false;
    }
  }
  const lacking = () => facts.filter((fact) => !replay.facts.has(fact));

  replay.spoilFor = (asked) => (asked.key === key && replay.spoilt < (spoil.times ?? Infinity) ? spoil : undefined);
  const isRefused = !(await runsToItsEnd());
  const untrue = [...replay.facts.union(replay.announced).difference(allowed)];
  const outcome =
    replay.spoilt === 0 ? 'not asked' : isRefused ? 'refused' : lacking().length > 0 ? 'partly unknown' : 'as before';

  replay.spoilFor = ({ kind }) => (kind === 'operator /token/version' ? NEW_VERSION : undefined);
  let lost = outcome === 'as before' || outcome === 'not asked' ? [] : facts;
  const rounds = spoil.isPlausible ? 1 : MENDING_ROUNDS;
  for (let round = 0; round < rounds && lost.length > 0; round++) {
    await replay.through(replay.clock.advance(61_000));
    // Lists are kept for hours, which the tape does not have. A clock that is set back ends them too.
    if (round > 0) replay.clock.jump(stage.now - round * 1000 - replay.clock.now());
    await runsToItsEnd();
    // A hash that is recognised while the operator's list cannot be had has no quote, and never gets one.
    lost = lacking().filter((fact) => !fact.startsWith('record transfer.expected.'));
  }
  await replay.close();
  const misjudged = [...untrue.map((fact) => `untrue: ${fact}`), ...lost.map((fact) => `lost: ${fact}`)];
  return { outcome, faults: [...new Set(replay.flaws), ...(spoil.isPlausible ? [] : misjudged)] };
}
