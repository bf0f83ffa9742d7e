import { Command } from 'commander';

export const selectCommand = new Command('select');
