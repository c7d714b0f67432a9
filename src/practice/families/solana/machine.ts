// Runs transactions on litesvm, which has the real System, Token, Token-2022, associated-token and memo programs.
import { createRequire } from 'node:module';
import { base58 } from '@scure/base';
import type * as Binding from 'litesvm/dist/internal.js';
import type { Entry } from '../simulation.ts';
import { type Account, addressAt } from './accounts.ts';
import { bytesOf, COMPUTE_BUDGET, LIGHTHOUSE } from './keys.ts';
import { swapOut } from './router.ts';
import { encode, type Message, type Transaction } from './wire.ts';

// The package's native binding takes bytes, and loads in a twentieth of the time of its wrapper. It is never bundled.
const svm: typeof Binding = createRequire(import.meta.url)('litesvm/dist/internal.js');

const SIGNATURE_FEE = 5000n;
const DEFAULT_UNITS = 200_000;
const MOST_UNITS = 1_400_000;
const TABLE_HEADER = 56;

export type Failure = string | { InstructionError: [number, unknown] } | Record<string, unknown>;

export interface Outcome {
  error: Failure | null;
  logs: string[];
  loaded: { writable: string[]; readonly: string[] };
  /** As it would leave them. Empty if it failed. */
  changed: Map<string, Account>;
  swapOuts: Entry['swapOuts'];
}

export function feeOf({ header, keys, instructions, config }: Message): bigint {
  const base = SIGNATURE_FEE * BigInt(header[0]);
  if (config) return base + (config.mask & 1 ? config.values.readBigUInt64LE() : 0n);
  const budget = instructions.filter(({ program }) => keys[program] === COMPUTE_BUDGET);
  const setting = (tag: number, size: number) => budget.find(({ data }) => data[0] === tag && data.length > size)?.data;
  const units = setting(2, 4)?.readUInt32LE(1) ?? DEFAULT_UNITS * (instructions.length - budget.length);
  return (
    base + (BigInt(Math.min(units, MOST_UNITS)) * (setting(3, 8)?.readBigUInt64LE(1) ?? 0n) + 999_999n) / 1_000_000n
  );
}

/** In the form that a node gives it. */
function failureOf(failed: Binding.FailedTransactionMetadata, placeOf: (index: number) => number): Failure {
  const error = failed.err();
  const [, name = 'SanitizeFailure', cause] = /err: (\w+)(?:\(\d+, (\w+))?/.exec(failed.toString()) ?? [];
  if (error instanceof svm.TransactionErrorInsufficientFundsForRent)
    return { [name]: { account_index: error.accountIndex } };
  if (!(error instanceof svm.TransactionErrorInstructionError)) return name;
  const inner = error.err();
  return {
    InstructionError: [
      placeOf(error.index),
      inner instanceof svm.InstructionErrorCustom ? { Custom: inner.code } : cause,
    ],
  };
}

/** `accounts` is the state. The machine holds a copy, and is told of every change. */
export function machineOver(accounts: Map<string, Account>, router: string) {
  const machine = new svm.LiteSvm();
  // The node checks these itself, as router calls are rewritten after signing.
  machine.setSigverify(false);
  machine.setBlockhashCheck(false);
  machine.setTransactionHistory(0n);

  function put(address: string, account: Account): void {
    if (account.lamports === 0n) accounts.delete(address);
    else accounts.set(address, account);
    if (address === router) return;
    machine.setAccount(
      bytesOf(address),
      new svm.Account(account.lamports, account.data, bytesOf(account.owner), false, 0n),
    );
  }
  for (const [address, account] of accounts) put(address, account);

  const plain = (account: Binding.Account): Account => ({
    lamports: account.lamports(),
    owner: base58.encode(account.owner()),
    data: Buffer.from(account.data()),
    executable: account.executable(),
  });

  /** The programs and sysvars are the machine's own. */
  function get(address: string): Account | undefined {
    const builtIn = accounts.has(address) ? null : machine.getAccount(bytesOf(address));
    return builtIn?.lamports() ? plain(builtIn) : accounts.get(address);
  }

  function run({ signatures, message }: Transaction): Outcome {
    const { header, lookups } = message;
    const loadedAs = (kind: 'writable' | 'readonly') =>
      lookups.flatMap((one) =>
        one[kind].map((index) => addressAt(get(one.table)?.data ?? Buffer.of(), TABLE_HEADER + 32 * index)),
      );
    const loaded = { writable: loadedAs('writable'), readonly: loadedAs('readonly') };
    const keys = [...message.keys, ...loaded.writable, ...loaded.readonly];
    const failure = (error: Failure, logs: string[] = []): Outcome => ({
      error,
      logs,
      loaded,
      changed: new Map(),
      swapOuts: [],
    });
    const own = message.keys.length;
    const isWritable = (at: number) =>
      at < header[0] ? at < header[0] - header[1] : at < own ? at < own - header[2] : at < own + loaded.writable.length;

    const swapOuts: Entry['swapOuts'] = [];
    const instructions = [...message.instructions];
    for (const [index, instruction] of instructions.entries()) {
      if (keys[instruction.program] !== router) continue;
      const done = swapOut(instruction, { keys, signers: header[0], isWritable, accounts: get });
      if (typeof done === 'number') return failure({ InstructionError: [index, { Custom: done }] });
      instructions[index] = done.inner;
      swapOuts.push(done.logged);
    }

    // Lighthouse is not at hand, so a wallet's guards are taken to hold.
    const running = instructions.filter(({ program }) => keys[program] !== LIGHTHOUSE);
    const placeOf = (index: number) => instructions.findIndex((one) => one === running[index]);
    const bytes = encode({ signatures, message: { ...message, instructions: running } });
    const result = machine.simulateVersionedTransaction(bytes);
    if (result instanceof svm.FailedTransactionMetadata)
      return failure(failureOf(result, placeOf), result.meta().logs());
    const changed = new Map(result.postAccounts().map((one) => [base58.encode(one.address), plain(one.account())]));
    return { error: null, logs: result.meta().logs(), loaded, changed, swapOuts };
  }

  return { get, put, run, rentFor: (size: number) => machine.minimumBalanceForRentExemption(BigInt(size)) };
}
