// The instructions that Causeway sends, and how each is read back.
import { hash } from 'node:crypto';
import { orNull } from '../driver/support.ts';
import type { SetupIntent, SwapOutIntent } from '../intent.ts';
import { SYSTEM } from './address.ts';
import {
  ASSOCIATED_TOKEN,
  COMPUTE_BUDGET,
  LIGHTHOUSE,
  MEMO,
  MEMO_PROGRAMS,
  routerAccountOf,
  TOKEN,
  TOKEN_PROGRAMS,
  tokenAccountOf,
} from './programs.ts';

export interface Instruction {
  program: string;
  accounts: string[];
  data: Buffer;
}

export interface Outgoing extends Instruction {
  writable: string[];
}

const SWAP_OUTS = {
  native: { discriminator: '3b8e03e8d609f08f', mintAt: null },
  burn: { discriminator: '76f70b25faacecef', mintAt: 3 },
  underlying: { discriminator: '9152207ca5bb83bc', mintAt: 4 },
} as const;
const SYSTEM_TRANSFER = 2;
const TOKEN_TRANSFER = 3;
const TRANSFER_CHECKED = 12;
const CREATE_IDEMPOTENT = 1;
/** Lighthouse's 0 and 1 move rent to and from an account of its own, and 16 calls another program. */
const ASSERTIONS = { first: 2, last: 15 };

export function u32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

export function u64(value: bigint): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(value);
  return bytes;
}

export function coinTransfer(from: string, to: string, amount: bigint): Outgoing {
  const data = Buffer.concat([u32(SYSTEM_TRANSFER), u64(amount)]);
  return { program: SYSTEM, accounts: [from, to], writable: [to], data };
}

export function tokenTransfer(
  { from, to, token, amount }: { from: string; to: string; token: string; amount: bigint },
  { program, decimals }: { program: string; decimals: number },
): Outgoing {
  const [source, destination] = [tokenAccountOf(from, token, program), tokenAccountOf(to, token, program)];
  const data = Buffer.concat([Buffer.of(TRANSFER_CHECKED), u64(amount), Buffer.of(decimals)]);
  return { program, accounts: [source, token, destination, from], writable: [source, destination], data };
}

export function accountCreation(payer: string, owner: string, token: string, program: string): Outgoing {
  const created = tokenAccountOf(owner, token, program);
  const accounts = [payer, created, owner, token, SYSTEM, program];
  return { program: ASSOCIATED_TOKEN, accounts, writable: [created], data: Buffer.of(CREATE_IDEMPOTENT) };
}

export const memoOf = (text: string): Outgoing => ({
  program: MEMO,
  accounts: [],
  writable: [],
  data: Buffer.from(text),
});

/** Null for a call that the router program does not have. */
export function swapOut(sender: string, intent: SwapOutIntent): Outgoing | null {
  const { call, contract, token, amount, toChain } = intent;
  if ((call !== 'native' && call !== 'burn' && call !== 'underlying') || toChain === null) return null;
  if ((call === 'native') !== (token === null)) return null;
  const recipient = Buffer.from(intent.recipient);
  const name = Buffer.from(SWAP_OUTS[call].discriminator, 'hex');
  const data = Buffer.concat([name, u32(recipient.length), recipient, u64(amount), u64(BigInt(toChain))]);
  const state = routerAccountOf(contract);
  if (token === null) return { program: contract, accounts: [sender, state, SYSTEM], writable: [state], data };
  const owners = call === 'burn' ? [sender] : [sender, state];
  const writable = [...owners.map((owner) => tokenAccountOf(owner, token, TOKEN)), token];
  return { program: contract, accounts: [sender, state, ...writable, TOKEN], writable, data };
}

export function readSwapOut({ program, accounts, data }: Instruction): SwapOutIntent | null {
  const name = data.toString('hex', 0, 8);
  const call = (['native', 'burn', 'underlying'] as const).find((one) => SWAP_OUTS[one].discriminator === name);
  if (!call) return null;
  const { mintAt } = SWAP_OUTS[call];
  const token = mintAt === null ? null : accounts[mintAt];
  if (token === undefined) return null;
  return orNull(() => {
    const end = 12 + data.readUInt32LE(8);
    const [amount, toChain] = [data.readBigUInt64LE(end), `${data.readBigUInt64LE(end + 8)}`];
    const recipient = data.toString('utf8', 12, end);
    return { kind: 'swapOut', call, contract: program, token, amount, recipient, toChain };
  });
}

/** For a token, `to` is a token account. */
export function readTransfer({ program, accounts, data }: Instruction) {
  const transfer = (to: string | undefined, at: number, isCoin: boolean) =>
    to === undefined || data.length < at + 8 ? null : { to, amount: data.readBigUInt64LE(at), isCoin };
  if (program === SYSTEM)
    return data.subarray(0, 4).equals(u32(SYSTEM_TRANSFER)) ? transfer(accounts[1], 4, true) : null;
  if (!TOKEN_PROGRAMS.includes(program)) return null;
  if (data[0] === TOKEN_TRANSFER) return transfer(accounts[1], 1, false);
  return data[0] === TRANSFER_CHECKED ? transfer(accounts[2], 1, false) : null;
}

export function readCreation({ program, accounts: [, , account, token], data }: Instruction): SetupIntent | null {
  const isCreation = program === ASSOCIATED_TOKEN && (data[0] ?? 0) <= CREATE_IDEMPOTENT;
  return isCreation && account && token ? { kind: 'setup', account, token } : null;
}

export function memoIn(instructions: Instruction[]): string | null {
  return instructions.find(({ program }) => MEMO_PROGRAMS.includes(program))?.data.toString() ?? null;
}

/** A check that Phantom and Solflare add as they sign. It only reads accounts, and can only fail the transaction. */
export function isGuard({ program, data: [tag = 0] }: Instruction): boolean {
  return program === LIGHTHOUSE && tag >= ASSERTIONS.first && tag <= ASSERTIONS.last;
}

/** Without what a wallet may add by itself. */
export const essentialOf = (all: Instruction[]) => all.filter((one) => one.program !== COMPUTE_BUDGET && !isGuard(one));

/** Equal for instructions that do the same, whatever their priority and their guards. */
export function fingerprintOf(instructions: Instruction[]): string {
  const plain = essentialOf(instructions).map(({ program, accounts, data }) => [
    program,
    accounts,
    data.toString('hex'),
  ]);
  return hash('sha256', JSON.stringify(plain), 'base64');
}
