import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { ACCOUNTS, startPractice } from '../support/practice.ts';
import { startRelay } from '../support/relay.ts';
import { startTestWallet } from '../support/test-wallet.ts';
import { installExtension } from '../support/test-wallet-extension.ts';
import { type App, amount, button, closeDialog, details, dialog, expectArrival, pick, review, test } from './app.ts';
import { startExplorer } from './explorer.ts';

const [FIRST, SECOND] = ACCOUNTS;

test.use({ contextOptions: { reducedMotion: 'reduce' }, actionTimeout: 30_000, ignoreHTTPSErrors: true });

/** The practice chains without their wallet. */
async function withoutWallet(app: App, fields: object = {}, explorer?: string) {
  const practice = await startPractice(app.dataDir);
  const file = join(app.dataDir, 'own-wallet.json');
  const chains = practice.profile.chains.map((chain) => ({ ...chain, explorer }));
  writeFileSync(
    file,
    JSON.stringify({ ...practice.profile, chains, name: 'own', practiceWallet: undefined, ...fields }),
  );
  return { practice, serve: () => app.open('serve', '--network', file) };
}

async function audit(page: Page, name: string): Promise<void> {
  const scope = (await page.getByRole('dialog').count()) > 0 ? '[role=dialog]' : 'main';
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(scope).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
}

async function sendEther(page: Page, ether: string): Promise<void> {
  await pick(page, 'Source token', 'ETH');
  await amount(page).fill(ether);
  await button(page.getByRole('main'), 'Bridge').click();
  await button(review(page), 'Confirm').click();
  await expect(details(page)).toBeVisible();
}

test('WalletConnect: pair, bridge, restart, and send again without pairing', async ({ page, app }) => {
  const relay = await startRelay();
  const { practice, serve } = await withoutWallet(app, { walletConnectRelay: relay.url });
  const phone = await startTestWallet({ relayUrl: relay.url, practice, accounts: [SECOND] });
  try {
    const firstRun = await serve();
    await button(page, 'Wallet: Connect to wallet').click();
    await button(page, /^WalletConnect/).click();
    await expect(page.getByRole('img', { name: 'WalletConnect code' })).toBeVisible();
    await expect(page.getByRole('dialog')).toContainText('unencrypted');
    await audit(page, 'code');
    await phone.pair(await page.getByRole('textbox', { name: 'Connection link' }).inputValue());
    await expect(dialog(page, 'Account').getByRole('region', { name: 'Pocket' })).toContainText('Connected');
    await closeDialog(page);
    await sendEther(page, '0.5');

    expect((await firstRun.stop()).code).toBe(0);
    await serve();
    await sendEther(page, '0.25');
    await expectArrival(page, 'ETH');
    expect(phone.asked).toMatchObject(
      ['0x6f05b59d3b20000', '0x3782dace9d90000'].map((value) => ({ params: [{ from: SECOND, value }] })),
    );
    await closeDialog(page);

    await button(page, /^Wallet: /).click();
    const recent = page.getByRole('region', { name: 'Recent transactions' });
    await expect(recent.getByRole('listitem')).toHaveCount(2);
    await audit(page, 'account');
    await button(recent, 'Clear all').click();
    await expect(recent).toContainText('will appear here');
    await button(page, 'Disconnect').click();
    await expect(dialog(page, 'Connect to wallet')).toBeVisible();
    await expect.poll(phone.sessions).toBe(0);
  } finally {
    await Promise.all([phone.close(), practice.stop()]);
    await relay.close();
  }
});

test('the browser link: add the chain, bridge, change account, and close the tab', async ({ page, context, app }) => {
  const explorer = await startExplorer();
  const { practice, serve } = await withoutWallet(app, {}, explorer.url);
  try {
    await serve();
    await button(page, 'Wallet: Connect to wallet').click();
    await expect(button(page, /^WalletConnect/)).toContainText('names no WalletConnect relay');
    await audit(page, 'options');

    const extension = await installExtension(context, practice, 'Fox <b>', FIRST);
    const [tab] = await Promise.all([context.waitForEvent('page'), button(page, /^Browser wallet/).click()]);
    await expect(button(tab, 'Fox <b>')).toBeVisible();
    await audit(tab, 'link');
    await button(tab, 'Fox <b>').click();
    await expect(tab.getByRole('heading')).toHaveText('Fox <b> is connected');

    await page.bringToFront();
    await expect(dialog(page, 'Account')).toContainText('Please connect to Alder');
    await audit(page, 'wrong-network');
    await closeDialog(page);
    await expect(button(page, 'Wallet: Wrong Network')).toBeVisible();
    await sendEther(page, '0.5');
    expect(extension.added).toMatchObject([{ chainId: '0x7a69', chainName: 'Alder' }]);
    await expectArrival(page, 'ETH');
    await test.step('an explorer link carries no Referer', () => explorer.expectToLearnNothing(page));
    await closeDialog(page);

    await extension.setAccounts(tab, [SECOND, FIRST]);
    await expect(button(page, 'Wallet: 0x7099…79C8')).toBeVisible();
    await tab.close();
    await button(page, 'Wallet: Error').click();
    await expect(dialog(page, 'Error connecting')).toContainText('tab of the wallet was closed');
    await audit(page, 'error');

    await button(page, 'Change').click();
    await button(page, /^Watch an address/).click();
    await page.keyboard.insertText(FIRST);
    await page.keyboard.press('Enter');
    await expect(dialog(page, 'Account')).toContainText('Watch only');
  } finally {
    explorer.close();
    await practice.stop();
  }
});
