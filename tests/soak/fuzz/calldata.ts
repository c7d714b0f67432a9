// The decoders of the check before signing on EVM chains. viem reads the same bytes as a second opinion.
import {
  type AbiFunction,
  type DecodeFunctionDataReturnType,
  decodeAbiParameters,
  encodeFunctionData,
  type Hex,
  pad,
  parseAbiItem,
  stringToHex,
  toFunctionSelector,
  zeroAddress,
  zeroHash,
} from 'viem';
import { expect } from 'vitest';
import { decodeBurn } from '../../../src/main/providers/cctp/burn-call.ts';
import { describeChain } from '../../../src/shared/profile.ts';
import { ROUTE_KINDS, sameAddress } from '../../../src/shared/token.ts';
import { openClient } from '../../support/simulated.ts';
import {
  AMOUNT,
  acrossCall,
  DIAMOND,
  abi as diamond,
  ID,
  LEAST,
  ME,
  quoteAnswer,
  stargateCall,
  swapAndAcrossCall,
  swapCall,
  USDC_1,
  USDC_10,
  USDT_1,
  YOU,
} from '../../unit/lifi/answers.ts';
import { startWorld } from '../../unit/lifi/world.ts';
import { abiEdit, mutated } from './mutations.ts';
import { fuzz, refusal } from './run.ts';

/** By the name of a parameter. */
const VALUES: Record<string, unknown> = {
  token: USDC_1.address,
  otherToken: USDC_10.address,
  recipient: YOU,
  contract: YOU,
  amount: AMOUNT,
  toChain: 10n,
  otherChain: 10n,
  kind: 1,
  id: ID,
  flags: 2n,
  domain: 3,
  recipientWord: pad(YOU),
  caller: zeroHash,
  maxFee: 11_000n,
  finality: 1000,
  hook: stringToHex('cctp-forward', { size: 32 }),
};

const functionOf = (signature: string) => parseAbiItem(`function ${signature}` as string) as AbiFunction;
const callOf = (item: AbiFunction) =>
  encodeFunctionData({ abi: [item], args: item.inputs.map(({ name = '' }) => VALUES[name]) });
/** Near enough to every call to be taken for one, and never to be. */
const APPROVAL = callOf(functionOf('approve(address contract, uint256 amount)'));

/** Small numbers and flags come as whole words. A contract that reads one with bits above its size reverts. */
function secondOpinion(items: readonly AbiFunction[], data: string) {
  const { name, inputs } =
    items.find((item) => data.startsWith(toFunctionSelector(item))) ?? expect.fail('No such function');
  const widened = JSON.parse(JSON.stringify(inputs).replace(/"(uint\d+|bool)"/g, '"uint256"')) as typeof inputs;
  return { functionName: name, inputs, args: decodeAbiParameters(widened, `0x${data.slice(10)}`) };
}

/** `read` names what it found as the signatures name their parameters. */
function calls(
  parser: string,
  runs: number,
  signatures: string[],
  read: (data: string) => Record<string, unknown> | null,
) {
  const items = signatures.map(functionOf);
  return fuzz(`calldata: ${parser}`, mutated<string>([...items.map(callOf), APPROVAL], abiEdit), { runs }, (data) => {
    const found = read(data);
    if (!found) return 'refused';
    const { inputs, args } = secondOpinion(items, data);
    for (const [at, value] of args.entries()) {
      const { name = '', type } = inputs[at] ?? {};
      const meant = type === 'uint8' ? (value as bigint) % 256n : value;
      expect(String(found[name]).toLowerCase(), name).toBe(String(meant).toLowerCase());
    }
    return 'accepted';
  });
}

export async function ownCalls(runs: number) {
  const { router, pools } = await openClient(describeChain('1') ?? expect.fail('No chain'), []);
  const sent = (data: string) => ({ sender: ME, target: DIAMOND, data, value: 0n });

  const swapOuts = ['address', 'string'].flatMap((to) => [
    `anySwapOut(address token, ${to} recipient, uint256 amount, uint256 toChain)`,
    `anySwapOutUnderlying(address token, ${to} recipient, uint256 amount, uint256 toChain)`,
    `anySwapOutNative(address token, ${to} recipient, uint256 toChain)`,
    `Swapout(uint256 amount, ${to} recipient)`,
  ]);
  const others = [
    'swapout(address token, uint256 amount, address recipient, uint256 toChain, uint256 flags)',
    'transfer(address contract, uint256 amount)',
  ];
  await calls('router and payments', runs, [...swapOuts, ...others], (data) => {
    // No data is a payment of the coin.
    const found = data === '0x' ? null : router.decode(sent(data));
    return found && { ...found, flags: 2 };
  });

  const poolCalls = [
    'createPool(uint256 otherChain, address otherToken, uint8 kind)',
    'createERC20Pool(address token, uint256 amount, uint256 otherChain, address otherToken, uint8 kind)',
    'deposit(bytes32 id, uint256 amount)',
    'withdraw(bytes32 id, uint256 amount)',
    'unclaimedReward(bytes32 id)',
  ];
  await calls('pools', runs, poolCalls, (data) => {
    const found = pools?.decode(sent(data)) ?? null;
    if (found?.operation !== 'create') return found;
    const { token, otherToken, otherChain, type } = found.terms;
    return {
      ...found,
      otherChain,
      token: token ?? zeroAddress,
      otherToken: otherToken ?? zeroAddress,
      kind: ROUTE_KINDS.indexOf(type),
    };
  });

  const burn =
    'uint256 amount, uint32 domain, bytes32 recipientWord, address token, bytes32 caller, uint256 maxFee, uint32 finality';
  await calls('CCTP', runs, [`depositForBurn(${burn})`, `depositForBurnWithHook(${burn}, bytes hook)`], (data) => {
    const found = decodeBurn(data);
    return found && { ...found, recipientWord: pad(found.recipient as Hex), caller: zeroHash, hook: VALUES.hook };
  });
}

function expectAsQuoted(data: string): void {
  const { functionName, args } = secondOpinion(diamond, data) as unknown as DecodeFunctionDataReturnType<
    typeof diamond
  >;
  if (functionName === 'swapTokensSingleV3ERC20ToERC20') {
    const [, , , receiver, least, swap] = args;
    expect({ receiver, ...swap }).toMatchObject({
      receiver: YOU,
      from: USDC_1.address,
      to: USDT_1.address,
      amount: AMOUNT,
    });
    expect(least).toBeGreaterThanOrEqual(LEAST);
    return;
  }
  const [bridge] = args;
  expect(bridge).toMatchObject({ receiver: YOU, chain: 10n, hasCall: 0n });
  const hasSwaps = functionName === 'swapAndStartBridgeTokensViaAcrossV4';
  const taken = hasSwaps
    ? args[1].filter(({ deposit }) => deposit)
    : [{ from: bridge.asset, amount: bridge.minAmount }];
  expect(taken).toMatchObject([{ from: USDC_1.address, amount: AMOUNT }]);
  if (functionName === 'startBridgeTokensViaStargate') {
    expect(args[1].send).toMatchObject({ to: pad(YOU), compose: '0x' });
    expect(BigInt(args[1].send.endpoint) % 2n ** 32n).toBe(30111n);
    expect([ME, YOU]).toContain(args[1].refund);
    return;
  }
  if (!hasSwaps && functionName !== 'startBridgeTokensViaAcrossV4') expect.fail(`It became ${functionName}`);
  const across = hasSwaps ? args[2] : args[1];
  const output = pad(USDC_10.address).toLowerCase();
  expect(across).toMatchObject({ receiver: pad(YOU), refund: pad(ME), output, message: '0x' });
  expect(hasSwaps ? (bridge.minAmount * across.multiplier) / 10n ** 18n : across.amount).toBeGreaterThanOrEqual(LEAST);
}

/** Accepted means that the call decodes as the quoted payment, and that the provider's own check passes it. */
export async function lifiCalls(runs: number) {
  const world = await startWorld();
  const ways = [
    {
      parser: 'bridges',
      offer: await world.offer('review'),
      samples: [acrossCall(), swapAndAcrossCall([{}]), stargateCall()],
    },
    { parser: 'swaps', offer: await world.offer('review', USDC_1, '1', USDT_1), samples: [swapCall()] },
  ];
  for (const { parser, offer, samples } of ways) {
    world.handlers['/v1/quote'] = (query) => ({ body: quoteAnswer(query, samples[0]) });
    const quote =
      (await offer.quote(AMOUNT, { sender: ME, recipient: YOU, refundTo: null })) ?? expect.fail('No quote');
    await fuzz(`calldata: LI.FI's ${parser}`, mutated<string>(samples, abiEdit), { runs }, async (data) => {
      const transaction = { sender: ME, target: DIAMOND, data, value: 0n };
      const [sent, { findings }] = await Promise.all([offer.decode(transaction), offer.vet(quote, transaction)]);
      const objection = findings.find(({ level }) => level === 'refused');
      if (objection) return refusal(objection.message);
      if (sent?.amount !== AMOUNT || !sameAddress(sent.token, USDC_1.address)) return 'refused';
      expectAsQuoted(data);
      return 'accepted';
    });
  }
}
