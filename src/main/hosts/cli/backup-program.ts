import type { Command } from 'commander';
import type { Context } from './context.ts';

export function addBackupCommands(program: Command, context: Context): void {
  program
    .command('backup')
    .description("write every network's history, contacts and settings to one file; uses no network")
    .argument('<file>', 'the file to write')
    .action(async (file) => (await import('./commands/backup.ts')).backup(context, file));

  program
    .command('restore')
    .description('merge a backup into this network; deletes nothing and uses no network')
    .argument('<file>', 'the backup')
    .action(async (file) => (await import('./commands/backup.ts')).restore(context, file));

  program
    .command('recover')
    .description('set a damaged database or settings file aside, and go on from its backup; uses no network')
    .option('--downgrade', 'do the same with a database from a newer release')
    .action(async (options) => (await import('./commands/recover.ts')).recover(context, options));
}
