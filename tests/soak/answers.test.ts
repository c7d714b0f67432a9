import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { SIMULATED } from '../../src/practice/families/list.ts';
import { search, wordEnds } from '../../src/renderer/form/search.ts';
import { EXPORT_FORMATS } from '../../src/shared/api/export.ts';
import type { Review } from '../../src/shared/api/routes.ts';
import { CATALOGUE } from '../../src/shared/chains/catalogue.ts';
import { toErrorData } from '../../src/shared/errors.ts';
import { noticeOf } from '../../src/shared/notifications/notice.ts';
import type { Transfer } from '../../src/shared/transfer/transfer.ts';
import { chances } from '../support/random.ts';
import { ALDER, CEDAR } from '../support/rig.ts';
import { record, spoilAndMend, type Truth } from './answers/cases.ts';
import { UNPRINTABLE } from './answers/findings.ts';
import { allFlows, follow, USDT_BRIDGE } from './answers/flows.ts';
import { type Claims, disguise, exported, printed } from './answers/odd-tokens.ts';
import { Replay } from './answers/replay.ts';
import { SPOILS, type Spoil, type SpoilName } from './answers/spoils.ts';
import { startStage } from './answers/stage.ts';
import { type Question, serverOf } from './answers/tape.ts';
import { report, sized, tally } from './trial.ts';

const chance = chances('answers');
const simulated = Object.keys(SIMULATED).flatMap((id) => CATALOGUE.get(id) ?? []);
const oneOfEachFamily = [...Map.groupBy(simulated, ({ family }) => family).values()].map(chance.oneOf);
const families = sized([chance.oneOf(oneOfEachFamily)], oneOfEachFamily);

let stage: Awaited<ReturnType<typeof startStage>>;
beforeAll(
  async () => {
    stage = await startStage(families.map(({ id }) => id));
    return stage.stop;
  },
  sized(240_000, 600_000),
);

/** The ways in which one kind of question is spoilt. */
function waysFor(isFirstOfServer: boolean): SpoilName[] {
  const either = (...names: SpoilName[]) => chance.oneOf(names);
  const always: SpoilName[] = ['mistyped', 'mistyped', 'missing', 'absurd', 'cut short', 'dripping'];
  // These cost a second each, and end in the same refusal as too deep an answer.
  const huge: SpoilName[] = isFirstOfServer ? ['endless', 'expanding'] : [];
  return [...always, either('dropped', 'redirected'), either('deep', 'wide'), ...huge];
}

function plan(kinds: string[]): { kind: string; way: SpoilName }[] {
  const everyKind = [...Map.groupBy(kinds, serverOf).values()].flatMap((ofServer) =>
    ofServer.flatMap((kind, index) => waysFor(index === 0).map((way) => ({ kind, way }))),
  );
  const ways = [...Object.keys(SPOILS), ...waysFor(false), ...waysFor(false)] as SpoilName[];
  return sized(
    ways.map((way) => ({ kind: chance.oneOf(kinds), way })),
    everyKind,
  );
}

test('no spoilt answer crashes the engine, changes an amount or ends a record wrongly', async () => {
  const truths: Truth[] = [];
  for (const flow of allFlows(stage.sent)) truths.push(await record(stage, flow));
  const kinds = [...new Set(truths.flatMap(({ questions }) => questions.map(({ kind }) => kind)))].sort();

  const failures: string[] = [];
  const cases: { way: SpoilName; outcome: string }[] = [];
  for (const [index, { kind, way }] of plan(kinds).entries()) {
    const draw = chances(`answer ${index}`);
    const isOfKind = (question: Question) => question.kind === kind;
    const truth = draw.oneOf(truths.filter(({ questions }) => questions.some(isOfKind)));
    const question = draw.oneOf(truth.questions.filter(isOfKind));
    const spoil: Spoil | null = SPOILS[way]((await stage.tape.answer(question)).text, draw);
    if (!spoil) continue;
    // Tron's nodes leave out every number that is zero, so a missing one is a true answer's form.
    if (way === 'missing' && serverOf(kind) === 'tron') spoil.isPlausible = true;
    const { outcome, faults } = await spoilAndMend(stage, truth, question, spoil);
    const subject = `${truth.flow.name}; ${kind}; ${way} ${spoil.detail ?? ''}`;
    if (faults.length > 0) failures.push([subject, ...faults.slice(0, 3)].join('\n    '));
    cases.push({ way, outcome });
  }

  const { user, system } = process.cpuUsage();
  report('Answers', {
    flows: truths.length,
    'kinds of question, by server': tally(kinds.map(serverOf)),
    'spoilt answers': cases.length,
    ways: tally(cases.map(({ way }) => way)),
    outcomes: tally(cases.map(({ outcome }) => outcome)),
    'seconds of CPU': Math.round((user + system) / 1e6),
  });
  expect(failures).toEqual([]);
  expect(cases.filter(({ outcome }) => outcome === 'not asked').length).toBeLessThan(cases.length / 5);
  expect(stage.rogue.elsewhere.requests).toEqual([]);
});

function withOddUsdt(listed: Claims, onChain: Claims) {
  const sent = stage.sent.find(({ request }) => request === USDT_BRIDGE);
  if (!sent) throw new Error('The stage has sent no USDT');
  const { source, destination } = sent.transfer;
  const address = source.token?.address ?? '';
  const replay = new Replay(stage);
  replay.spoilFor = disguise([address, destination.token?.address ?? ''], listed, onChain);
  onTestFinished(async () => {
    await replay.close();
    expect(replay.flaws).toEqual([]);
  });
  const call: Replay['call'] = (method, input) => replay.through(replay.call(method, input));
  async function tracked(): Promise<Transfer> {
    const { transfers } = await call('transfers.track', { chain: ALDER, text: source.hash ?? '' });
    await replay.through(follow(replay));
    return call('transfers.get', { id: transfers[0]?.id ?? '' });
  }
  const review = (token = address) => call('transfers.review', { ...USDT_BRIDGE, token, toToken: undefined });
  return { replay, address, call, tracked, review, arrived: destination.amount };
}

const SYMBOLS = [
  ['USD\u0421', 'USD[U+0421]'],
  ['LIN\u212a', 'LIN[U+212A]'],
  ['\uff35SDC', '[U+FF35]SDC'],
  ['\u202eCDSU\u202c', 'CDSU'],
  ['A\u200b\u2060\u3164B', 'AB'],
  ['\u001b[2J\u009b1mX\u0007', '[2J1mX'],
  ['<b>&amp;</b>', '<b>&amp;</b>'],
  ['=SUM(A1)', '=SUM(A1)'],
] as const;

test.each(sized([SYMBOLS[0], chance.oneOf(SYMBOLS.slice(1))], [...SYMBOLS]))(
  'a token that calls itself %j is %s everywhere, and passes for no other',
  async (symbol, shown) => {
    const { replay, address, call, tracked, review } = withOddUsdt({ symbol }, { symbol });
    const { tokens } = await call('tokens.list', { chain: ALDER, patient: true });
    expect(tokens.find((token) => token.address === address)?.symbol).toBe(shown);
    const rows = tokens.map((token) => ({ names: [token.symbol, token.name], code: token.address }));
    for (const real of ['USDC', 'LINK']) {
      expect(search(rows, real, wordEnds)[0]?.names[0]).toBe(real);
      const { token } = await call('routes.terms', { fromChain: ALDER, toChain: CEDAR, token: real });
      expect(token.address).not.toBe(address);
    }

    const reviewed = await review(shown);
    expect(reviewed.quote.token).toEqual({ symbol: shown, address, decimals: 6 });
    const transfer = await tracked();
    expect(transfer).toMatchObject({ state: 'arrived', source: { token: { symbol: shown } } });
    const notice = noticeOf([{ transfer, outcome: 'arrived' }], await call('app.info', {}));
    const texts = [`${notice?.title} ${notice?.body}`, await replay.through(printed(replay, reviewed, [transfer]))];
    for (const format of EXPORT_FORMATS) texts.push(await replay.through(exported(replay, format)));
    for (const text of texts) expect(text.replaceAll('\n', '')).not.toMatch(UNPRINTABLE);
    const [noticeText, terminal, csv] = texts;
    for (const text of [noticeText, terminal, csv]) expect(text).toContain(shown);
    expect(texts.join('\n')).not.toMatch(/[\u0421\u212a\uff35]/);
    expect(texts.slice(2).join('\n')).not.toMatch(/(^|,)"?=/m);
  },
);

test('a review warns of a listed USDT whose contract spells that with a look-alike', async () => {
  const { findings } = await withOddUsdt({}, { symbol: 'USD\u0422' }).review();
  expect(findings).toContainEqual({
    code: 'tokenMismatch',
    level: 'warning',
    message: expect.stringContaining('calls itself USD[U+0422]'),
  });
});

const DECIMALS = [0, 77, 255, -1, 6.5, 1e30];
const someDecimals = (all: number[]) => sized([chance.oneOf(all)], all);

/** The findings that refuse a review, or the code of its error. */
const refusalsOf = (review: Promise<Review>) =>
  review.then(
    ({ findings }) => findings.filter(({ level }) => level === 'refused').map(({ code }) => code),
    (error: unknown) => [toErrorData(error).code],
  );

test.each(someDecimals(DECIMALS))('a token that lists give %d decimals cannot be sent', async (decimals) => {
  const { tracked, review, arrived } = withOddUsdt({ decimals }, {});
  expect(await refusalsOf(review())).toContain(decimals === 0 ? 'tokenMismatch' : 'unknownToken');
  expect(await tracked()).toMatchObject({
    source: { token: { decimals: 6 } },
    destination: { amount: arrived, token: { decimals: 6 } },
  });
});

test.each(someDecimals(DECIMALS.filter(Number.isInteger)))(
  'a token whose contract answers %d decimals cannot be sent',
  async (decimals) => {
    const { tracked, review } = withOddUsdt({}, { decimals });
    expect(await refusalsOf(review())).toContain('tokenMismatch');
    // A contract is believed before a list, as far as its decimals are possible.
    expect((await tracked()).source.token?.decimals).toBe(decimals === 0 ? 0 : 6);
  },
);
