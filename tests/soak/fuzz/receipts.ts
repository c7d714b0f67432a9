// One transfer of each protocol that is read from logs: its source transaction, and its payout where logs show one.
import { encodePacked, keccak256, pad, zeroHash } from 'viem';
import type { ChainEvent } from '../../../src/main/families/reader.ts';
import { across } from '../../../src/main/providers/across/index.ts';
import { hyperlane } from '../../../src/main/providers/hyperlane/index.ts';
import { layerZero } from '../../../src/main/providers/layerzero/index.ts';
import { relay } from '../../../src/main/providers/relay/index.ts';
import { wormhole } from '../../../src/main/providers/wormhole/index.ts';
import { madeUp, type RecordedLog, type Recording, word } from '../../recorded/recorded-node.ts';
import { burnLogs, mintLogs } from '../../unit/cctp/world.ts';
import { account, moved, NOBODY, pinned, RECIPIENT, SENDER, STRANGER } from '../../unit/followers/support.ts';
import { DIAMOND, ID } from '../../unit/lifi/answers.ts';
import * as arbitrum from '../../unit/rollups/arbitrum-messages.ts';
import { ETH, logOf, SENT } from '../../unit/rollups/contracts.ts';
import * as op from '../../unit/rollups/op-messages.ts';

export const [TOKEN, FAR_TOKEN, ROUTER] = [account('e1'), account('e2'), account('e3')];
const AMOUNT = 5_000_000n;

const on = (chain: string, logs: RecordedLog[], time = SENT) => madeUp({ chain, time, logs });
const paying = (chain: string, ...logs: RecordedLog[]) => on(chain, logs, SENT + 600);
const asLogs = (events: ChainEvent[]) =>
  events.map(({ emitter, topics, data }) => ({ address: emitter, topics, data }));
const taken = (by: string) => moved(TOKEN, SENDER, by, AMOUNT);
const minted = moved(FAR_TOKEN, NOBODY, RECIPIENT, AMOUNT);

const swappedOut = on('1', [
  logOf(ROUTER, 'LogAnySwapOut(address indexed, address indexed, string, uint256, uint256, uint256)', [
    TOKEN,
    SENDER,
    RECIPIENT,
    AMOUNT,
    1n,
    8453n,
  ]),
]);
const swappedIn = logOf(
  ROUTER,
  'LogAnySwapIn(bytes32 indexed, address indexed, address indexed, uint256, uint256, uint256)',
  [swappedOut.hash, FAR_TOKEN, RECIPIENT, AMOUNT, 1n, 8453n],
);

const relayed = [word(TOKEN), word(FAR_TOKEN), AMOUNT, AMOUNT];
const deposited = logOf(
  pinned(across, '1', 'across'),
  'FundsDeposited(bytes32, bytes32, uint256, uint256, uint256 indexed, uint256 indexed, uint32, uint32, uint32, bytes32 indexed, bytes32, bytes32, bytes)',
  [...relayed, 8453n, 7n, SENT, SENT + 7200, 0, word(SENDER), word(RECIPIENT), zeroHash, '0x'],
);
const filled = logOf(
  pinned(across, '8453', 'across'),
  'FilledRelay(bytes32, bytes32, uint256, uint256, uint256, uint256 indexed, uint256 indexed, uint32, uint32, bytes32, bytes32 indexed, bytes32, bytes32, bytes32, (bytes32, bytes32, uint256, uint8))',
  [
    ...relayed,
    1n,
    1n,
    7n,
    SENT + 7200,
    0,
    zeroHash,
    word(STRANGER),
    word(SENDER),
    word(RECIPIENT),
    zeroHash,
    [word(RECIPIENT), zeroHash, AMOUNT, 0],
  ],
);
const acrossPayout = paying('8453', filled, moved(FAR_TOKEN, STRANGER, RECIPIENT, AMOUNT));
const started = logOf(
  DIAMOND,
  'LiFiTransferStarted((bytes32, string, string, address, address, address, uint256, uint256, bool, bool))',
  [[ID, 'across', 'test', NOBODY, TOKEN, RECIPIENT, AMOUNT, 8453n, false, false]],
);

const packet = encodePacked(
  ['uint8', 'uint64', 'uint32', 'bytes32', 'uint32', 'bytes32', 'bytes32', 'bytes32', 'uint64'],
  [1, 9n, 30101, word(TOKEN), 30184, word(FAR_TOKEN), ID, word(RECIPIENT), AMOUNT],
);
const portalPayload = encodePacked(
  ['uint8', 'uint256', 'bytes32', 'uint16', 'bytes32', 'uint16', 'uint256'],
  [1, AMOUNT, word(TOKEN), 2, word(RECIPIENT), 30, 0n],
);
const PORTAL = pinned(wormhole, '1', 'wormhole');
const warp = encodePacked(
  ['uint8', 'uint32', 'uint32', 'bytes32', 'uint32', 'bytes32', 'bytes32', 'uint256'],
  [3, 12, 1, word(TOKEN), 8453, word(FAR_TOKEN), word(RECIPIENT), AMOUNT],
);
const MAILBOX = pinned(hyperlane, '1', 'hyperlane-mailbox');
const toBase = op.messageOf(op.L1_BRIDGE, op.L2_BRIDGE, 0n, op.bridgingToken(FAR_TOKEN, TOKEN));
const fromBase = op.messageOf(op.L2_BRIDGE, op.L1_BRIDGE, ETH, op.bridgingCoin);

/** By protocol. The first source is the one that `payout` pays. */
export const RECEIPTS: Record<string, { sources: Recording[]; payout?: Recording }> = {
  router: { sources: [swappedOut], payout: paying('8453', minted, swappedIn) },
  across: { sources: [on('1', [taken(deposited.address), deposited])], payout: acrossPayout },
  lifi: { sources: [on('1', [taken(DIAMOND), deposited, started])], payout: acrossPayout },
  cctp: { sources: [on('1', asLogs(burnLogs()))], payout: paying('42161', ...asLogs(mintLogs())) },
  layerzero: {
    sources: [
      on('1', [
        taken(NOBODY),
        logOf(pinned(layerZero, '1', 'layerzero-endpoint'), 'PacketSent(bytes, bytes, address)', [
          packet,
          '0x',
          STRANGER,
        ]),
        logOf(TOKEN, 'OFTSent(bytes32 indexed, uint32, address indexed, uint256, uint256)', [
          ID,
          30184,
          SENDER,
          AMOUNT,
          AMOUNT,
        ]),
      ]),
    ],
    payout: paying(
      '8453',
      minted,
      logOf(FAR_TOKEN, 'OFTReceived(bytes32 indexed, uint32, address indexed, uint256)', [
        ID,
        30101,
        RECIPIENT,
        AMOUNT,
      ]),
      logOf(pinned(layerZero, '8453', 'layerzero-endpoint'), 'PacketDelivered((uint32, bytes32, uint64), address)', [
        [30101, word(TOKEN), 9n],
        FAR_TOKEN,
      ]),
    ),
  },
  wormhole: {
    sources: [
      on('1', [
        taken(PORTAL),
        logOf(
          pinned(wormhole, '1', 'wormhole-core'),
          'LogMessagePublished(address indexed, uint64, uint32, bytes, uint8)',
          [PORTAL, 77n, 0, portalPayload, 1],
        ),
      ]),
    ],
    payout: paying(
      '8453',
      logOf(pinned(wormhole, '8453', 'wormhole'), 'TransferRedeemed(uint16 indexed, bytes32 indexed, uint64 indexed)', [
        2,
        pad(PORTAL),
        77n,
      ]),
      minted,
    ),
  },
  hyperlane: {
    sources: [
      on('1', [
        taken(NOBODY),
        logOf(TOKEN, 'SentTransferRemote(uint32 indexed, bytes32 indexed, uint256)', [8453, word(RECIPIENT), AMOUNT]),
        logOf(MAILBOX, 'Dispatch(address indexed, uint32 indexed, bytes32 indexed, bytes)', [
          TOKEN,
          8453,
          word(FAR_TOKEN),
          warp,
        ]),
        logOf(MAILBOX, 'DispatchId(bytes32 indexed)', [keccak256(warp)]),
      ]),
    ],
    payout: paying(
      '8453',
      logOf(pinned(hyperlane, '8453', 'hyperlane-mailbox'), 'ProcessId(bytes32 indexed)', [keccak256(warp)]),
      logOf(FAR_TOKEN, 'ReceivedTransferRemote(uint32 indexed, bytes32 indexed, uint256)', [
        1,
        word(RECIPIENT),
        AMOUNT,
      ]),
      minted,
    ),
  },
  'op-stack': {
    sources: [
      op.withdrawal(op.L2_MESSENGER, op.L1_MESSENGER, ETH, fromBase),
      op.deposit({}),
      op.deposit({ from: op.L1_MESSENGER_ALIAS, to: op.L2_MESSENGER, mint: 0n, data: toBase }),
    ],
    payout: paying('1', op.relayed(op.L1_MESSENGER, fromBase), op.finalized(true)),
  },
  arbitrum: {
    sources: [
      arbitrum.onArbitrum(0, [arbitrum.sentToParent(arbitrum.USER, arbitrum.FRIEND, ETH, '0x')]),
      arbitrum.inboxMessage(arbitrum.packedTicket(arbitrum.FRIEND)),
    ],
    payout: paying('1', arbitrum.executed(arbitrum.FRIEND, arbitrum.USER)),
  },
  relay: {
    sources: [
      on('1', [
        logOf(pinned(relay, '1', 'relay'), 'RelayErc20Deposit(address, address, uint256, bytes32)', [
          SENDER,
          TOKEN,
          AMOUNT,
          ID,
        ]),
      ]),
    ],
  },
};
