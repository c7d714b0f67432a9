import { type Command, Option } from 'commander';
import { RANKINGS } from '../../../shared/api/routes.ts';
import { addBackupCommands } from './backup-program.ts';
import type { Context } from './context.ts';
import { addExportCommands } from './export-program.ts';
import { addHistoryCommands } from './history-program.ts';
import { addImportCommands } from './import-program.ts';
import { filled, wholeNumber, withConsent, withWait } from './options.ts';
import { addPoolCommands } from './pool-program.ts';
import { addProxyCommand } from './proxy-program.ts';
import { buildServeProgram } from './serve-program.ts';

function withRoute(command: Command): Command {
  return command
    .requiredOption('--from-chain <id>', 'the source chain')
    .requiredOption('--to-chain <id>', 'the destination chain')
    .requiredOption('--token <token>', 'a symbol or an address')
    .requiredOption('--amount <amount>', 'whole tokens, or max')
    .option('--to-token <token>', "the token to receive (default: the route's own)", filled)
    .option('--recipient <address>', 'who receives it (default: the connected account)')
    .option('--provider <name>', 'use only this provider', filled)
    .option('--variant <name>', "one of that provider's ways, such as fast", filled)
    .option('--refund-to <address>', 'where a deposit is returned (default: the connected account)', filled)
    .addOption(new Option('--rank <by>', 'what makes a route the best (default: the setting)').choices(RANKINGS));
}

/** Each command's code is loaded when it runs, so that help and usage errors come at once. */
export function buildProgram(context: Context): Command {
  const program = buildServeProgram(context);

  program
    .command('practice')
    .description('run the practice network alone, until stopped')
    .option('--reset', 'archive the practice history, wipe the chains and exit')
    .option('--all-families', 'add a simulated chain of every other family, from now on')
    .action(async (options) => (await import('./commands/practice.ts')).practice(context, options));

  program
    .command('operator')
    .description(
      "deploy the pool contracts on a profile's test or private chains, and run their operator until stopped",
    )
    .option('--port <port>', 'the port of its API (default: the last one, at first a free one)', wholeNumber(0, 65_535))
    .option('--host <address>', 'the address to listen on', filled, '127.0.0.1')
    .option('--url <url>', 'the https address at which its users reach it', filled)
    .option('--key-file <file>', 'a file that holds its signing key (default: it makes one)', filled)
    .option('--price <chain:token=dollars...>', "a token's price, for dollar figures and swap pools")
    .option('--direct', 'reach the nodes directly though a proxy is set; it cannot use one')
    .action(async (options) => (await import('./commands/operator.ts')).operator(context, options));

  program
    .command('tokens')
    .description("list a chain's tokens and where each can go")
    .requiredOption('--chain <id>', 'the chain')
    .action(async (options) => (await import('./commands/tokens.ts')).tokens(context, options));

  program
    .command('balances')
    .description("list an account's balances")
    .option('--chain <id>', 'the chain (default: all that fit the account)', filled)
    .option('--account <address>', "the account (default: the connected wallet's)")
    .action(async (options) => (await import('./commands/balances.ts')).balances(context, options));

  withRoute(program.command('quote'))
    .description('list the routes for a transfer, best first')
    .action(async (options) => (await import('./commands/quote.ts')).quote(context, options));

  withWait(withConsent(withRoute(program.command('send'))))
    .description('review a transfer, record it and ask the wallet')
    .action(async (options) => (await import('./commands/send.ts')).send(context, options));

  withWait(withConsent(program.command('claim')))
    .description('claim or redeem a transfer on its destination')
    .argument('<id>', "the transfer's id")
    .action(async (id, options) => (await import('./commands/claim.ts')).claim(context, id, options));

  withWait(withConsent(program.command('setup')))
    .description('make an account able to receive a token: its token account, trust line or storage deposit')
    .requiredOption('--chain <id>', 'the chain')
    .requiredOption('--token <token>', 'a symbol or an address')
    .option('--account <address>', 'the account (default: the connected one)', filled)
    .action(async (options) => (await import('./commands/setup.ts')).setup(context, options));

  program
    .command('address')
    .description('check the form of addresses; uses no network')
    .argument('[address...]', 'the addresses')
    .requiredOption('--chain <id>', 'their chain')
    .option('--file <file>', 'a text file with one on each line')
    .action(async (given, options) => (await import('./commands/address.ts')).address(context, given, options));

  withWait(program.command('track'))
    .description('follow transactions made anywhere')
    .argument('[hash...]', 'transaction hashes or explorer links')
    .option('--chain <id>', 'the source chain (default: look on all)', filled)
    .option('--file <file>', 'a text file with one on each line')
    .action(async (hashes, options) => (await import('./commands/track.ts')).track(context, hashes, options));

  program
    .command('find')
    .description("find an address's past transfers, and track them")
    .argument('<address>', 'the sender')
    .option('--days <count>', 'how far back', wholeNumber(1, 3650), 30)
    .option('--chain <id>', 'the source chain (default: all)', filled)
    .action(async (address, options) => (await import('./commands/find.ts')).find(context, address, options));

  program
    .command('doctor')
    .description("try the profile's endpoints and providers, without spending anything")
    .action(async () => (await import('./commands/doctor.ts')).doctor(context));

  program
    .command('watch')
    .description('run the tracker and print every change, until stopped')
    .action(async () => (await import('./commands/watch.ts')).watch(context));

  addHistoryCommands(program, context);
  addExportCommands(program, context);
  addImportCommands(program, context);
  addBackupCommands(program, context);
  addPoolCommands(program, context);
  addProxyCommand(program, context);
  return program;
}
