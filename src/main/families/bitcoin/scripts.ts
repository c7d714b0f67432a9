// Output scripts, in lower-case hex.
import { createHash } from 'node:crypto';
import type { Network } from './networks.ts';

const FORMS = {
  pkh: { before: '76a914', bytes: 20, after: '88ac' },
  sh: { before: 'a914', bytes: 20, after: '87' },
  wpkh: { before: '0014', bytes: 20, after: '' },
  wsh: { before: '0020', bytes: 32, after: '' },
  tr: { before: '5120', bytes: 32, after: '' },
};
export type ScriptKind = keyof typeof FORMS;

export interface Lock {
  kind: ScriptKind;
  /** The hash or the key, in hex. */
  payload: string;
}

export interface Output {
  script: string;
  amount: bigint;
}

/** What every node relays. */
export const MAX_MEMO_BYTES = 80;
/** The longest push that the router reads. */
export const MAX_DIRECT_PUSH = 75;

export const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
export const fromHex = (text: string) => Uint8Array.from(Buffer.from(text, 'hex'));
export const sha256 = (bytes: Uint8Array) => Uint8Array.from(createHash('sha256').update(bytes).digest());
export const hash160 = (bytes: Uint8Array) => createHash('ripemd160').update(sha256(bytes)).digest('hex');
export const totalOf = (parts: { amount: bigint }[]) => parts.reduce((sum, { amount }) => sum + amount, 0n);

export const scriptOf = ({ kind, payload }: Lock) => `${FORMS[kind].before}${payload}${FORMS[kind].after}`;

/** Null for a script that has no address. */
export function lockOf(script: string): Lock | null {
  for (const kind of Object.keys(FORMS) as ScriptKind[]) {
    const { before, bytes } = FORMS[kind];
    const lock = { kind, payload: script.slice(before.length, before.length + 2 * bytes) };
    if (lock.payload.length === 2 * bytes && scriptOf(lock) === script) return lock;
  }
  return null;
}

export const isData = (script: string) => script.startsWith('6a');

export function memoScript(memo: string): string {
  const bytes = Buffer.from(memo);
  const push = bytes.length > MAX_DIRECT_PUSH ? [0x4c, bytes.length] : [bytes.length];
  return toHex(Uint8Array.of(0x6a, ...push, ...bytes));
}

/** Null unless the script is OP_RETURN and one push of text. */
export function memoIn(script: string): string | null {
  const memo = Buffer.from(script.slice(script.startsWith('6a4c') ? 6 : 4), 'hex').toString();
  return memo !== '' && memoScript(memo) === script ? memo : null;
}

/** With its amount and its length. */
export const outputBytes = (script: string) => 9 + script.length / 2;

/** The least that nodes relay: the cost, at the dust rate, of making the output and spending it. */
export function dustLimit(script: string, { dustRate }: Network): bigint {
  const kind = lockOf(script)?.kind;
  return BigInt(outputBytes(script) + (kind === 'pkh' || kind === 'sh' ? 148 : 67)) * dustRate;
}
