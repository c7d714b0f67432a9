import { expect, type Locator, type Page } from '@playwright/test';
import { ACCOUNTS } from '../support/practice.ts';
import {
  amount,
  approveAndConfirm,
  button,
  closeDialog,
  details,
  dialog,
  expectArrival,
  goTo,
  JOURNEY,
  output,
  pick,
  review,
  SERVE_PRACTICE,
  test,
} from './app.ts';

test('bridges 100 USDC by clicking, and finds it in History after an offline restart', { tag: '@first-start' }, async ({
  page,
  app,
}) => {
  const online = await app.open(...SERVE_PRACTICE);
  await amount(page).fill('100');
  await expect(output(page)).toHaveText('99.9');
  await expect(button(page, 'Bridge')).toBeDisabled();

  await button(page, 'Approve USDC').click();
  await expect(review(page).getByRole('region', { name: 'You send' })).toContainText('Alder100 USDC');
  await expect(review(page).getByRole('region', { name: 'Arrives' })).toContainText('Birch99.9 USDC');
  await expect(review(page)).toContainText(new RegExp(ACCOUNTS[0], 'i'));
  await expect(button(review(page), 'Confirm')).toBeDisabled();
  await button(review(page), 'Approve USDC').click();
  await expect(button(review(page), 'Approved')).toBeVisible();
  await button(review(page), 'Confirm').dblclick();

  await expectArrival(page, '99.9 USDC');
  await expect(details(page)).toContainText('Seen on Birch');
  await closeDialog(page);
  await expect(amount(page)).toHaveValue('');
  await expect(page.getByRole('region', { name: 'From' })).toContainText('Balance 49,900');
  await expect(page.getByRole('region', { name: 'To', exact: true })).toContainText('Balance 50,099.9');

  await online.stop();
  await expect(page.getByRole('alert').first()).toContainText('engine is not running');

  await app.open('--browser', '--offline');
  await expect(page.getByRole('banner')).toContainText('Offline');
  await goTo(page, 'History');
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveText([/Alder.*Birch.*100 USDC.*99\.9 USDC.*Arrived/]);
  await page.getByRole('searchbox').fill('WBTC');
  await expect(page.getByText('No record found')).toBeVisible();
  await page.getByRole('searchbox').fill('usdc');
  await rows.click();
  await page.reload();
  await expectArrival(page, '99.9 USDC');
});

async function tabTo(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < 40; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  await expect(target).toBeFocused();
}

test('a transfer can be made by keyboard alone', async ({ page, app }) => {
  await app.open(...SERVE_PRACTICE);
  const press = async (target: Locator) => {
    await tabTo(page, target);
    await page.keyboard.press('Enter');
  };
  await press(button(page, 'Source token: USDC'));
  await page.keyboard.type('usdt');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Source token: USDT')).toBeFocused();
  await tabTo(page, amount(page));
  await page.keyboard.type('25');
  await press(button(page, 'Approve USDT'));
  await press(button(review(page), 'Approve USDT'));
  await press(button(review(page), 'Confirm'));
  await expectArrival(page, '24.975 USDT');
  await page.keyboard.press('Escape');

  await press(page.getByRole('navigation').getByRole('link', { name: 'History' }));
  await press(button(page, /details of 25 USDT/));
  await expectArrival(page, '24.975 USDT');
});

test('a short pool warns first, pays the pool token, and lets it be redeemed', async ({ page, app }) => {
  await app.open(...SERVE_PRACTICE);
  await pick(page, 'Source token', 'WBTC');
  await pick(page, 'Destination network', 'Cedar');
  await amount(page).fill('1');
  await expect(page.getByRole('region', { name: 'Pool liquidity' })).toContainText('holds less than this transfer');
  await button(page, 'Approve WBTC').click();
  await expect(button(review(page), 'Approve WBTC')).toBeDisabled();
  await review(page).getByRole('checkbox').check();
  await approveAndConfirm(page, 'WBTC');
  await closeDialog(page);
  await page.getByRole('region', { name: 'Notifications' }).getByText('The pool token arrived').click(JOURNEY);
  await expect(details(page).getByRole('region', { name: 'Received' })).toContainText('0.999 anyWBTC');
  await closeDialog(page);

  // A transfer the other way fills Cedar's pool.
  await button(page, 'Switch direction').click();
  await amount(page).fill('2');
  await button(page, 'Approve WBTC').click();
  await approveAndConfirm(page, 'WBTC');
  await expect(details(page).getByText('Confirmed', { exact: true })).toBeVisible(JOURNEY);
  await closeDialog(page);

  await goTo(page, 'Activity');
  await button(page.getByTestId('activity-list').getByRole('listitem').first(), 'Redeem').click();
  await button(review(page), 'Confirm').click();
  await expectArrival(page, '0.999 WBTC');
});

test('says that nothing was sent after a refusal, and not after a silence', async ({ page, app }) => {
  const { wallet } = await app.openProxied();
  await pick(page, 'Source token', 'ETH');
  await amount(page).fill('1');
  await button(page, 'Bridge').click();

  wallet.intercept(({ calls: [call] }) => {
    if (call?.method !== 'eth_sendTransaction') return undefined;
    return { body: { jsonrpc: '2.0', id: call.id, error: { code: 4001, message: 'User rejected the request.' } } };
  });
  await button(review(page), 'Confirm').click();
  const error = dialog(page, 'Transaction Error');
  await expect(error.getByRole('alert')).toContainText('The transfer was not sent');

  wallet.intercept(async ({ calls: [call] }, forward) => {
    if (call?.method !== 'eth_sendTransaction') return undefined;
    await forward();
    return 'drop' as const;
  });
  await button(error, 'Review again').click();
  await button(review(page), 'Confirm').click();
  await expect(review(page).getByRole('alert')).toContainText('It is not known whether this was sent');
  await expect(button(review(page), 'Review again')).toHaveCount(0);
  await button(review(page), 'Follow this transfer').click();
  await expectArrival(page, '0.999 ETH');
});
