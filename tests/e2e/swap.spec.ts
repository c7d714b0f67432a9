import { expect, type Page } from '@playwright/test';
import { Interface } from 'ethers';
import { addressOf } from '../../src/practice/genesis/addresses.ts';
import { ACCOUNTS } from '../support/practice.ts';
import type { Proxy } from '../support/proxy.ts';
import {
  amount,
  approveAndConfirm,
  button,
  closeDialog,
  details,
  dialog,
  engine,
  expectArrival,
  goTo,
  JOURNEY,
  output,
  pick,
  region,
  review,
  test,
} from './app.ts';
import { audit } from './audit.ts';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

const consent = (page: Page) => page.getByRole('checkbox', { name: /redirected to our provider/ });

async function acceptTrust(page: Page): Promise<void> {
  await expect(review(page)).toContainText(/on trust/);
  for (const box of await review(page).getByRole('checkbox').all()) await box.check();
}

test('swaps through the exchange, by wallet and by hand, also when it refunds or holds', async ({ page, app }) => {
  const { practice } = await app.openProxied();
  await goTo(page, 'Swap');
  const recent = region(page, 'Recent transfers');

  for (const typed of ['7000.77', '7000.13']) {
    await amount(page).fill(typed);
    await expect(consent(page)).toHaveAccessibleName(/exceeds the current pool value/);
    await expect(button(page, 'Approve USDC')).toBeEnabled();
    await expect(region(page, 'Pool liquidity')).toContainText('holds less than this transfer');
    await consent(page).check();
    await expect(page.getByRole('main')).toContainText('20 USDC to 50,000 USDC');
    await button(page, 'Swap').click();
    await acceptTrust(page);
    await button(review(page), 'Confirm').click();
    await expect(details(page)).toBeVisible();
    await closeDialog(page);
    await expect(consent(page)).toHaveCount(0);
    // The hold lasts 20 seconds, which a second swap can outlast on a busy machine.
    if (typed === '7000.77') await expect(button(recent, /7,000\.77.*(Held|Hold)/)).toBeVisible(JOURNEY);
  }

  await pick(page, 'Source token', 'USDT');
  await amount(page).fill('100');
  await expect(consent(page)).toHaveAccessibleName(/pair you have selected is not available/);
  await expect(button(page, 'Swap')).toBeDisabled();
  await consent(page).check();
  await expect(button(page, 'Swap')).toBeEnabled();

  await pick(page, 'Source token', 'UNI');
  await expect(consent(page)).toHaveAccessibleName(/only available through our provider/);
  await expect(consent(page)).not.toBeChecked();
  await consent(page).check();
  await engine(page, 'contacts.save', { address: ACCOUNTS[1], name: 'Savings' });
  await engine(page, 'wallet.disconnect', { wallet: 'practice' });
  await expect(button(page, 'Connect Wallet')).toBeVisible();
  await button(page, 'Pay from another wallet').click();
  await button(page, 'Address book').click();
  await page.getByRole('menuitem', { name: /^Savings/ }).click();
  await expect(page.getByLabel('Recipient on Birch')).toHaveValue(ACCOUNTS[1]);
  await expect(page.getByLabel('Recipient on Birch')).toHaveAccessibleDescription(/Savings/);
  await button(page, 'Pay from another wallet').click();
  await acceptTrust(page);
  await button(review(page), 'Show deposit address').click();

  const panel = region(page, 'Pay the deposit');
  await expect(panel).toContainText(/100 UNI.*Alder/);
  await expect(panel.getByRole('img', { name: /QR code/ })).toBeVisible();
  await audit(page, 'deposit');
  const hash = panel.getByRole('textbox');
  await hash.fill(`0x${'1 '.repeat(37)}`);
  await expect(button(panel, 'Confirm')).toBeDisabled();
  await hash.fill(`0x${'1'.repeat(64)}`);
  await button(panel, 'Confirm').click();
  await expect(panel.getByRole('alert')).toBeVisible();

  const address = await region(page, 'Deposit address').getByText(/^0x/).innerText();
  const data = new Interface(['function transfer(address, uint256)']).encodeFunctionData('transfer', [
    address,
    10n ** 20n,
  ]);
  // Unmined, the payment can become known only through its hash.
  await practice.rpc(31337, 'evm_setIntervalMining', [0]);
  const paid = await practice.rpc(31337, 'eth_sendTransaction', [
    { from: ACCOUNTS[2], to: addressOf('31337', 'UNI'), data },
  ]);
  await hash.fill(` ${paid} `);
  await button(panel, 'Confirm').click();
  await expect(panel).toHaveCount(0);
  await practice.rpc(31337, 'evm_setIntervalMining', [1]);
  await expectArrival(page, '995.9 USDC');
  await closeDialog(page);

  await expect(button(recent, /7,000\.13.*Refunded/)).toBeVisible(JOURNEY);
  await expect(button(recent, /7,000\.77.*Arrived/)).toBeVisible(JOURNEY);
});

/** Lets the operator's answers about rates wait until `release`. `asked` settles when the first is waiting. */
function holdRates(operator: Proxy) {
  const asked = Promise.withResolvers<void>();
  const released = Promise.withResolvers<void>();
  operator.intercept(async ({ path }) => {
    if (!path.includes('/exchangerate/')) return undefined;
    asked.resolve();
    await released.promise;
    return undefined;
  });
  return { asked: asked.promise, release: released.resolve };
}

async function checkSlowQuotes(page: Page, operator: Proxy): Promise<void> {
  const slowAmount = holdRates(operator);
  await amount(page).fill('300');
  await slowAmount.asked;
  await expect(output(page)).toBeEmpty();
  operator.intercept(null);
  const dropped = page.waitForEvent('requestfailed', (request) => request.postData()?.includes('"300"') === true);
  await amount(page).fill('600');
  await dropped;
  slowAmount.release();
  await expect(output(page)).toHaveText(/^0\.19/);

  await pick(page, 'Source token', 'ETH');
  await pick(page, 'Destination network', 'Cedar');
  await amount(page).fill('1');
  await expect(button(page, 'Swap')).toBeEnabled();
  const slowAccount = holdRates(operator);
  await engine(page, 'wallet.select', { wallet: 'practice', address: ACCOUNTS[2] });
  await slowAccount.asked;
  await expect(output(page)).toBeEmpty();
  await expect(button(page, 'Swap')).toBeDisabled();
  slowAccount.release();
  await expect(button(page, 'Swap')).toBeEnabled();
}

async function checkSelectors(page: Page, node: string): Promise<void> {
  const tokens = dialog(page, 'Select a token');
  await button(page, /^Source token/).click();
  await button(tokens, 'Favorite: DAI').click();
  await tokens.getByRole('searchbox').fill(addressOf('31337', 'anyUSDC'));
  await expect(tokens).toContainText('Anyone can create a token');
  await button(tokens, 'Import anyUSDC').click();
  await expect(page.getByText('no route carries it')).toBeVisible();
  await expect(region(page, 'From')).toContainText('Balance 0');
  await expect(page.getByText('Please select to currency to load graph')).toBeVisible();

  const networks = dialog(page, 'Select a network');
  await button(page, /^Source network/).click();
  await button(networks, 'Favorite: Cedar').click();
  await button(networks, 'Edit the RPC of Cedar').click();
  await networks.getByRole('textbox').fill(node);
  await button(networks, 'Save').click();
  await expect(networks.getByRole('alert')).toContainText('31337');
  await audit(page, 'network selector');
  await button(networks, 'Edit the RPC of Alder').click();
  await networks.getByRole('textbox').fill(node);
  await button(networks, 'Save').click();
  await expect(networks.getByRole('textbox')).toHaveCount(0);
  await networks.getByRole('tab', { name: 'My Favorites' }).click();
  await closeDialog(page);
  await button(page, 'Hide Graph').click();

  await button(page, /^Source token/).click();
  await button(tokens, 'Remove anyUSDC').click();
  await expect(button(tokens, 'Remove anyUSDC')).toHaveCount(0);
  await page.reload();
  await expect(button(page, 'Show Graph')).toBeVisible();
  await button(page, /^Source token/).click();
  await tokens.getByRole('tab', { name: 'My Favorites' }).click();
  await expect(tokens.getByRole('listitem')).toHaveText([/DAI/]);
  await closeDialog(page);
  await button(page, /^Source network/).click();
  await expect(networks.getByRole('listitem')).toHaveText([/Cedar/]);
  await networks.getByRole('tab', { name: 'All Chains' }).click();
  await button(networks, 'Edit the RPC of Alder').click();
  await expect(networks.getByRole('textbox')).toHaveValue(new RegExp(`^${node}`));
  await closeDialog(page);
}

/** The operator's list as it was before it had LINK. */
function listWithoutLink(operator: Proxy): void {
  operator.intercept(async ({ path }, forward) => {
    if (path === '/token/version') return { body: { msg: 'Success', data: 'earlier' } };
    if (!path.includes('tokenlist/')) return undefined;
    const { data } = JSON.parse((await forward()).body) as { data: { TokenInfo: Record<string, { symbol: string }> } };
    const kept = Object.entries(data.TokenInfo).filter(([, { symbol }]) => symbol !== 'LINK');
    return { body: { msg: 'Success', data: { TokenInfo: Object.fromEntries(kept) } } };
  });
}

test('swaps through the router, never shows an old quote, and keeps what the selectors set', async ({ page, app }) => {
  test.slow(true, 'It goes through every part of the form, with audits, perhaps on a busy machine.');
  const { operator, practice } = await app.openProxied((proxies) => listWithoutLink(proxies.operator));
  await goTo(page, 'Swap');
  await amount(page).fill('1000');
  await expect(output(page)).toHaveText(/^0\.33/);
  await page.getByRole('radio', { name: /^Exchange/ }).check();
  await expect(output(page)).toHaveText(/^0\.3319/);
  await page.getByRole('radio', { name: /router.*Pool 2 ETH/i }).check();
  await expect(output(page)).toHaveText(/^0\.3329/);
  await expect(region(page, 'From')).toContainText('$1,000.00');
  await expect(page.getByRole('main')).toContainText(/1 USDC = 0\.00033\d\d? ETH/);
  const minimum = page.getByText('Minimum received').locator('+ dd');
  await expect(minimum).toHaveText(/^0\.33/);
  await button(page, 'Slippage: 0.5%').click();
  await page.getByRole('menuitemradio', { name: '3%' }).click();
  await expect(minimum).toHaveText(/^0\.32/);
  await button(page, '1W').click();
  await expect(page.getByLabel('Price of ETH in USDC over 1W')).toBeVisible();
  await audit(page, 'Swap');

  operator.intercept(null);
  const quoted = await output(page).innerText();
  await button(page, 'Approve USDC').click();
  await approveAndConfirm(page, 'USDC');
  await expectArrival(page, quoted);
  await closeDialog(page);

  await page.reload();
  const update = region(page, 'Token list update');
  await expect(update).toContainText('LINK');
  await button(update, 'Dismiss').click();
  await button(page, /^Source token/).click();
  await expect(button(page, 'Favorite: LINK')).toHaveCount(0);
  await button(page, 'Accept update').click();
  await expect(button(page, 'Favorite: LINK')).toBeVisible();
  await closeDialog(page);

  await checkSlowQuotes(page, operator);
  await checkSelectors(page, practice.profile.chains[0]?.rpc[0] ?? '');
  await pick(page, 'Source network', 'Cedar');
  await expect.poll(() => engine(page, 'preferences.get', {})).toMatchObject({ value: { lastChain: '31339' } });
  await page.reload();
  await expect(button(page, 'Source network: Cedar')).toBeVisible();
  await page.getByRole('link', { name: 'Buy' }).click();
  await expect(page.getByText('Coming Soon')).toBeVisible();
});
